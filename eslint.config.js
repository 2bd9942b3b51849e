import js from '@eslint/js';
import globals from 'globals';

const markup = 'Build elements with ui.js, so that no name can become markup.';

export default [
  { ignores: ['**/wasm_exec*.js'] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, globals: { ...globals.browser, ...globals.worker } },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property, message: markup })),
      ],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['web/static/js/floor.js'], languageOptions: { ecmaVersion: 5, sourceType: 'script' }, rules: { 'no-var': 'off' } },
];
