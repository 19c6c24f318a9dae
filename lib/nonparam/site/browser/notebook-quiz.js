// Where the questions start in Jupyter.
import { markQuestions } from "./quiz.js";

// Each quiz brings its own copy of the modules, but one copy serves the whole page.
const flags = document.documentElement.dataset;
if (!flags.nonparamQuiz) {
  flags.nonparamQuiz = "started";
  markQuestions();
}
