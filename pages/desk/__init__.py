"""The desk's TypeScript, and what bundles it."""
