import js from "@eslint/js";
import globals from "globals";

// The oldest browsers are those of iOS 16.0, and Chrome 109. jsconfig.json holds the built-ins to them.
const tooNew = [
  "Literal[regex.pattern=/\\(\\?<[=!]/]",
  "NewExpression[callee.name='RegExp'] :matches(Literal[value=/\\(\\?<[=!]/], TemplateElement[value.raw=/\\(\\?<[=!]/])",
  "StaticBlock",
].map((selector) => ({ selector, message: "iOS 16.0 cannot parse this." }));

export default [
  js.configs.recommended,
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { "no-restricted-syntax": ["error", ...tooNew] },
  },
];
