"""Notes, decisions, rubrics and guards: values and the rules between them."""
