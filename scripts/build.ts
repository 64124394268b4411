// Usage: build.ts [plugin] [viewer] [cli]. With no name, builds all three.
const parts: Record<string, () => Promise<void>> = {
  plugin: async () => (await import('./build-plugin')).buildPlugin(),
  viewer: async () => (await import('./build-viewer')).buildViewer(),
  cli: async () => (await import('./build-cli')).buildCli(),
};

async function build(names: string[]): Promise<void> {
  for (const name of names.length > 0 ? names : Object.keys(parts)) {
    const part = parts[name];
    if (!part) throw new Error(`Unknown part "${name}". Choose from: ${Object.keys(parts).join(', ')}.`);
    await part();
  }
}

build(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
