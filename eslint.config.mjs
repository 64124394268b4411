import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'integration-tests/**'];

const layers = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})(/|$)`,
  message: 'Imports point one way: see docs/architecture.md.',
});
const NODE = { regex: '^node:', message: 'This code runs in the browser.' };
const UI = { regex: '^(react|@patternfly|@openshift)', message: 'This code also runs without a browser.' };
const NOT_ON_EVERY_CONSOLE = {
  regex: '^(react-router(-dom)?$|i18next$|redux|react-redux|@openshift-console/dynamic-plugin-sdk.+)',
  message: 'Consoles differ here: see docs/architecture.md.',
};
const SDK_DATA = {
  regex: '^@openshift-console/dynamic-plugin-sdk$',
  importNamePattern: '^(useK8s|k8s|consoleFetch|useAccessReview|checkAccess)',
  message: 'Only src/live reads or writes through the SDK.',
};
const forbid = (files, patterns) => ({
  files,
  ignores: TESTS,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default typescript.config(
  { ignores: ['dist', 'lib', 'gallery', 'test-results', '.cache', '.tools', '**/node_modules'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      eqeqeq: 'error',
    },
  },
  forbid(
    ['src/model/**'],
    [layers('live', 'views', 'extensions', 'saved', 'kube', 'viewer', 'cli'), NODE, UI],
  ),
  forbid(
    ['src/live/**'],
    [layers('views', 'extensions', 'saved', 'kube', 'viewer', 'cli'), NODE, NOT_ON_EVERY_CONSOLE],
  ),
  forbid(
    ['src/views/**', 'src/extensions/**'],
    [layers('saved', 'kube', 'viewer', 'cli'), NODE, NOT_ON_EVERY_CONSOLE, SDK_DATA],
  ),
  forbid(['src/saved/**', 'src/kube/**'], [layers('live', 'views', 'extensions', 'viewer', 'cli'), UI]),
  forbid(['src/viewer/**'], [layers('live', 'views', 'extensions', 'cli')]),
  forbid(['src/cli/**'], [layers('live', 'views', 'extensions'), UI]),
  {
    files: ['src/model/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "MemberExpression[object.name='Date'][property.name='now'], NewExpression[callee.name='Date'][arguments.length=0]",
          message: 'The model has no clock: take the time as an argument.',
        },
      ],
    },
  },
  {
    files: [...TESTS, '**/*.mjs'],
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
  // Playwright's fixtures call a parameter named `use`, and may take no other fixture.
  {
    files: ['integration-tests/**'],
    rules: { 'react-hooks/rules-of-hooks': 'off', 'no-empty-pattern': 'off' },
  },
);
