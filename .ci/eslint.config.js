// Besides faults, this refuses what the oldest supported browsers lack: they are under "browserslist" in package.json.
import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

import manifest from "./package.json" with { type: "json" };

const scripts = { files: ["**/*.js"] };
const refuse = (selector, version) => ({ selector, message: `This needs Safari ${version}.` });

export default [
  { ...js.configs.recommended, ...scripts },
  { ...compat.configs["flat/recommended"], ...scripts },
  { ...es.configs["flat/restrict-to-es2023"], ...scripts },
  {
    ...scripts,
    languageOptions: { globals: globals.browser },
    settings: { browsers: manifest.browserslist },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // The plugins cannot tell whose method is called.
      "no-restricted-syntax": [
        "error",
        refuse("CallExpression[callee.property.name='reset']", 17.2),
        refuse("CallExpression[callee.property.name=/^(show|hide|toggle)Popover$/]", 17),
        refuse("CallExpression[callee.property.name='canParse']", 17),
        refuse("CallExpression[callee.property.name='checkVisibility']", 17.4),
      ],
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    languageOptions: { tolerant: true },
    plugins: { css },
    rules: {
      // What every browser had by 2022, and by name what Safari 16.4 has besides, or can do without.
      "css/use-baseline": [
        "error",
        {
          available: 2022,
          allowSelectors: ["has"],
          allowFunctions: ["color-mix"],
          allowUnits: ["cqmin"],
          allowProperties: [
            ...["clip", "container-type", "outline", "print-color-adjust", "resize", "zoom"],
            ...["backdrop-filter", "text-size-adjust", "user-select"], // each beside its -webkit- twin
            ...["forced-color-adjust"], // Safari forces no colours
          ],
          allowPropertyValues: { "break-after": ["avoid"] },
        },
      ],
      "no-restricted-syntax": [
        "error",
        refuse("Rule Rule, Rule Raw[value=/[{]/]", 17.2), // nesting
        refuse("Raw[value=/light-dark/], Function[name='light-dark']", 17.5),
        refuse("Declaration[property='content']:not(Declaration[property='content'] + *) Operator[value='/']", 17.4),
      ],
    },
  },
];
