"""The pure rules core: (table, action, faces) -> (table, log lines), or a refusal."""
