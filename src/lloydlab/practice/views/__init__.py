"""The quiz, proof builder and recall views."""
