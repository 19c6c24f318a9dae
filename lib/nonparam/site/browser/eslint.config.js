import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022 }, // what Safari 16.4 can parse
    rules: {
      "max-len": ["error", { code: 100 }],
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-unused-expressions": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_$" }],
    },
  },
  {
    ignores: ["worker.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "ImportExpression", message: "front_end.py follows only import statements." },
      ],
    },
  },
  { files: ["worker.js"], languageOptions: { globals: globals.worker } },
  { files: ["link.js"], languageOptions: { sourceType: "script" } },
];
