import { createRequire } from "node:module";

const js = createRequire(new URL("../node/", import.meta.url))("@eslint/js");

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off", // the type check knows the browser's names, and the tests fail on any other
      eqeqeq: "error",
      "prefer-const": "error",
      "max-lines-per-function": ["error", { max: 80 }],
    },
  },
];
