import * as React from 'react';
import * as reactI18next from 'react-i18next';
import * as router from 'react-router-dom-v5-compat';
import { PLUGIN_PREFIX } from '../../protocol';
import type { ConsoleVariant } from '../console-variant';
import { sdkModule } from '../sdk/sdk-module';
import type { CodeRef, Extension, Plugin } from './extensions';

interface Manifest {
  name: string;
  baseURL: string;
  loadScripts: string[];
  extensions: Extension[];
}

/** Webpack's module federation container. */
interface Container {
  init(scope: object): unknown;
  get(module: string): Promise<() => Record<string, unknown>>;
}

/** A console shares more; a module that is missing here throws when the plugin asks for it. */
const SHARED = {
  react: React,
  'react-i18next': reactI18next,
  'react-router-dom-v5-compat': router,
  '@openshift-console/dynamic-plugin-sdk': sdkModule,
};

export async function fetchJson<T>(url: string): Promise<T> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status} ${response.statusText}.`);
  return response.json();
}

function shareScope({ sharedVersions }: ConsoleVariant): object {
  const offers = Object.entries(SHARED).map(([name, module]) => {
    const offer = { get: () => Promise.resolve(() => module), loaded: 1 };
    return [name, { [sharedVersions?.[name] ?? '*']: offer }];
  });
  return Object.fromEntries(offers);
}

const loadScript = (src: string): Promise<unknown> =>
  new Promise((onload, reject) => {
    const onerror = (): void => reject(new Error(`${src} did not load.`));
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
  });

async function loadContainer(manifest: Manifest, { entryCallback }: ConsoleVariant): Promise<Container> {
  const containers = new Map<string, Container>();
  const register = (name: string, container: Container): unknown => containers.set(name, container);
  // The old callback names "plugin@version". Consoles from 4.22 keep it as a shim over the new one.
  const loadPluginEntry = (id: string, container: Container): unknown =>
    register(id.slice(0, id.lastIndexOf('@')), container);
  Object.assign(window, { [entryCallback]: register }, { loadPluginEntry });

  for (const script of manifest.loadScripts) await loadScript(manifest.baseURL + script);
  const container = containers.get(manifest.name);
  if (!container) throw new Error(`The entry script did not register "${manifest.name}".`);
  return container;
}

/** Loads the built bundle by module federation. */
export async function loadPlugin(variant: ConsoleVariant): Promise<Plugin> {
  const manifest = await fetchJson<Manifest>(`${PLUGIN_PREFIX}plugin-manifest.json`);
  const container = await loadContainer(manifest, variant);
  await container.init(shareScope(variant));
  return {
    extensions: manifest.extensions,
    async resolve<T>({ $codeRef }: CodeRef<T>) {
      const [module = '', name = 'default'] = $codeRef.split('.');
      const value = (await container.get(module))()[name];
      if (value === undefined) throw new Error(`The plugin does not export ${$codeRef}.`);
      return value as T;
    },
  };
}
