import js from "@eslint/js";

export default [
  js.configs.recommended,
  // TypeScript knows the browser's names, and checks the source for those that do not exist.
  { rules: { "no-undef": "off", "no-shadow": "error", "prefer-const": "error", eqeqeq: "error" } },
  // A page's words reach it as markup that the program has escaped, and in no other way.
  {
    files: ["assets/**"],
    rules: {
      "no-eval": "error",
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }],
    },
  },
];
