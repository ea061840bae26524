// For the scripts that ship. make lint-js runs it from the repository's root.
import js from "@eslint/js";
import globals from "globals";

export default [js.configs.recommended, { languageOptions: { sourceType: "script", globals: globals.browser } }];
