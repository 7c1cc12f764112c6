"""Spans, sentences, splice and diff. Offsets count code points, end exclusive."""
