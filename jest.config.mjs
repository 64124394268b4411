const common = {
  transform: {
    '\\.[mc]?[jt]sx?$': [
      '@swc/jest',
      { jsc: { target: 'es2022', transform: { react: { runtime: 'automatic' } } } },
    ],
  },
  // These packages ship ES modules only.
  transformIgnorePatterns: [
    '/node_modules/(?!(@exodus/bytes|modern-tar|diff|p-map|p-limit|yocto-queue|@kubernetes/client-node)/)',
  ],
  // Reading a global goes through Jest's sandbox, which takes a third of a property test's time.
  sandboxInjectedGlobals:
    'Array Boolean Infinity JSON Map Math Number Object RegExp Set String Symbol Uint8Array WeakMap'.split(
      ' ',
    ),
  roots: ['<rootDir>/src', '<rootDir>/cases'],
  setupFiles: ['<rootDir>/src/history/testing/text-codecs.ts'],
};

export default {
  // Only a bound on a hang: speed is measured by the benchmarks.
  testTimeout: 60_000,
  projects: [
    { ...common, displayName: 'unit', testMatch: ['**/*.test.ts'] },
    {
      ...common,
      displayName: 'components',
      testMatch: ['**/*.test.tsx'],
      testEnvironment: 'jsdom',
      setupFilesAfterEnv: ['@testing-library/jest-dom'],
      moduleNameMapper: {
        '\\.css$': '<rootDir>/src/views/testing/no-styles.ts',
        // The SDK's root module runs only inside a console.
        '^@openshift-console/dynamic-plugin-sdk$': '<rootDir>/src/views/testing/sdk.tsx',
      },
    },
  ],
};
