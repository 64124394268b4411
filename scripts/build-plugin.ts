import { promisify } from 'node:util';
import webpack from 'webpack';
import config from '../webpack.config';

/** Builds the bundle that both the chart and the viewer serve into dist/. */
export async function buildPlugin(): Promise<void> {
  const compiler = webpack(config);
  const stats = await promisify(compiler.run.bind(compiler))();
  await promisify(compiler.close.bind(compiler))();
  if (stats?.hasErrors() || stats?.hasWarnings())
    throw new Error(stats.toString({ preset: 'errors-warnings', errorDetails: true }));
}
