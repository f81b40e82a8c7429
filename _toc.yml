format: jb-book
root: chapters/index
parts:
  - caption: The proof
    numbered: 1
    chapters:
      - file: chapters/lloyd
      - file: chapters/fact-1
      - file: chapters/sandwich
      - file: chapters/partition-counting
      - file: chapters/rectangle
  - caption: Revision
    numbered: 1
    chapters:
      - file: chapters/summary
      - file: chapters/exam
      - file: chapters/recall
      - file: chapters/practice
      - file: chapters/playground
      - file: chapters/slides
  - caption: Going further
    numbered: 1
    chapters:
      - file: chapters/exact-drop
      - file: chapters/how-many-rounds
      - file: chapters/edge-cases
      - file: chapters/other-distances
      - file: chapters/in-practice
  - caption: Reference
    chapters:
      - file: chapters/api
      - file: chapters/references
