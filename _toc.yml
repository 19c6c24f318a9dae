format: jb-book
root: book/index
parts:
  - caption: Parametric models
    numbered: 1
    chapters:
      - file: book/01-parametric-classifiers
      - file: book/02-maximum-likelihood
      - file: book/03-bayesian-estimation
  - caption: Estimating a density
    numbered: 1
    chapters:
      - file: book/04-histograms
      - file: book/05-counting-in-a-region
      - file: book/06-parzen-windows
      - file: book/07-choosing-the-bandwidth
      - file: book/08-knn-density
  - caption: Classifying
    numbered: 1
    chapters:
      - file: book/09-parzen-classifier
      - file: book/10-knn-classifier
      - file: book/11-nearest-neighbor-voronoi
      - file: book/12-error-bounds
      - file: book/13-curse-of-dimensionality
      - file: book/14-project
        sections:
          - file: book/14b-your-own-data
  - caption: Try it yourself
    chapters:
      - file: book/playground
  - caption: Reference
    chapters:
      - file: book/reference/progress
      - file: book/reference/formula-sheet
      - file: book/reference/lecture-map
      - file: book/reference/notation
      - file: book/reference/formulas-to-watch
      - file: book/reference/your-table
      - file: book/reference/library
      - file: book/reference/sources
      - file: book/reference/for-lecturers
