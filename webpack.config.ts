import { resolve } from 'node:path';
import { ConsoleRemotePlugin } from '@openshift-console/dynamic-plugin-sdk-webpack';
import CopyPlugin from 'copy-webpack-plugin';
import MinimizerPlugin from 'minimizer-webpack-plugin';
import type { Configuration } from 'webpack';
import { findingsPage } from './scripts/findings-page';

// The SDK hashes the entry script's name only under this setting.
process.env.NODE_ENV = 'production';

const target = 'es2021';

/** These load on the console's own pages. Split up, each would bring more than it needs, in more requests. */
const WHOLE_CHUNKS = ['pool-progress', 'exposed-dashboard', 'exposed-tabLabel', 'exposed-nodeStatus'];

const config: Configuration = {
  mode: 'production',
  context: resolve('src'),
  entry: {},
  output: {
    path: resolve('dist'),
    clean: true,
    filename: '[name].[contenthash:10].min.js',
    chunkFilename: '[name].[contenthash:10].min.js',
  },
  resolve: { extensions: ['.ts', '.tsx', '.js'] },
  module: {
    rules: [
      { test: /\.tsx?$/, loader: 'esbuild-loader', options: { target } },
      { test: /\.css$/, use: ['style-loader', 'css-loader'] },
    ],
  },
  plugins: [
    // Our own, tree-shaken PatternFly: shared, each component is a chunk of its own, and may be another plugin's copy.
    new ConsoleRemotePlugin({ sharedDynamicModuleSettings: { packageSpecs: {} } }),
    new CopyPlugin({
      patterns: [
        { from: resolve('locales'), to: 'locales' },
        {
          from: resolve('docs/findings.md'),
          to: 'findings.html',
          transform: (markdown) => findingsPage(markdown.toString()),
        },
      ],
    }),
  ],
  optimization: {
    // As small as Terser's output, in a fraction of its time.
    minimizer: [new MinimizerPlugin({ minify: MinimizerPlugin.swcMinify, parallel: false })],
    splitChunks: { chunks: ({ name }) => !WHOLE_CHUNKS.includes(name ?? '') },
  },
  performance: false,
  cache: {
    type: 'filesystem',
    cacheDirectory: resolve('.cache/webpack'),
    buildDependencies: {
      config: ['webpack.config.ts', 'package.json', 'console-extensions.json'].map((file) => resolve(file)),
    },
  },
};

export default config;
