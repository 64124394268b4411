import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'integration-tests/**'];

/** Each folder of src, and the others that it may import. */
const ROOMS = {
  model: [],
  history: ['model'],
  feed: ['model'],
  watch: ['model', 'history', 'feed'],
  scenarios: ['model'],
  live: ['model', 'history', 'feed', 'watch'],
  views: ['model', 'history', 'feed', 'watch', 'live'],
  extensions: ['model', 'history', 'feed', 'watch', 'live', 'views'],
  saved: ['model', 'history'],
  kube: ['model', 'feed', 'watch'],
  chat: ['model', 'feed', 'watch', 'kube'],
  viewer: ['model', 'history', 'saved', 'kube', 'scenarios'],
  watcher: ['model', 'history', 'feed', 'watch', 'kube', 'chat', 'viewer'],
  cli: ['model', 'history', 'feed', 'watch', 'saved', 'kube', 'chat', 'scenarios', 'viewer', 'watcher'],
};
const otherRooms = (room) => ({
  regex: `^(\\.\\./)+(${Object.keys(ROOMS)
    .filter((other) => other !== room && !ROOMS[room].includes(other))
    .join('|')})(/|$)`,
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
const MASKED_ALREADY = {
  regex: '/redact$',
  message: 'Text is masked where it enters, and nowhere else: see docs/architecture.md.',
};
const MODULE_STATE = {
  selector:
    ":matches(Program, ExportNamedDeclaration) > VariableDeclaration:matches([kind='let'], :has(> VariableDeclarator > NewExpression[callee.name=/^(Weak)?(Map|Set)$|^Memo$/][arguments.length=0]))",
  message: "No state at a module's level: keep it in the session or its Memo.",
};
/** Where objects, live logs, saved logs and recorded logs enter. */
const DOORS = [
  'src/model/api/slim.ts',
  'src/feed/logs/masked-slices.ts',
  'src/saved/log-tails.ts',
  'src/history/recording/replayer.ts',
];
const forbid = (rooms, patterns) =>
  rooms.map((room) => ({
    files: [`src/${room}/**`],
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns: [otherRooms(room), ...patterns] }] },
  }));

export default typescript.config(
  { ignores: ['dist', 'lib', 'gallery', 'release', 'test-results', '.cache', '.tools', '**/node_modules'] },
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
  forbid(['model', 'history', 'feed', 'watch'], [NODE, UI]),
  forbid(['live'], [NODE, NOT_ON_EVERY_CONSOLE]),
  forbid(['views', 'extensions'], [NODE, NOT_ON_EVERY_CONSOLE, SDK_DATA]),
  forbid(['saved', 'kube', 'chat', 'scenarios', 'watcher', 'cli'], [UI]),
  forbid(['viewer'], []),
  {
    files: ['src/**'],
    ignores: [...TESTS, ...DOORS],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: [MASKED_ALREADY] }] },
  },
  {
    files: ['src/model/**', 'src/history/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "MemberExpression[object.name='Date'][property.name='now'], NewExpression[callee.name='Date'][arguments.length=0]",
          message: 'The model has no clock: take the time as an argument.',
        },
        MODULE_STATE,
      ],
    },
  },
  {
    files: ['src/feed/**', 'src/watch/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-syntax': ['error', MODULE_STATE],
      'no-restricted-globals': [
        'error',
        'window',
        'document',
        'localStorage',
        'indexedDB',
        'process',
        'Buffer',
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
