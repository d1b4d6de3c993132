"""Pages: what is on them as plain values, and one typesetter for preview, paper and PDF."""
