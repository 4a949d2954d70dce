"""The sheets and the keys of a homework set, as PDFs."""
