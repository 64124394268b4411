import { readFileSync } from 'node:fs';
import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { isMapping } from '../model/api/coerce';
import { redact } from '../model/text/redact';
import { UserError } from '../model/user-error';
import type { Fields, Target } from './kubeconfig';
import { proxyFromEnvironment } from './proxy';

/** Request options that reach the server as the kubeconfig's user. */
export type Credentials = RequestOptions & { headers: OutgoingHttpHeaders };

/** Fills in what `oc` honours and the client library leaves out. */
function completeUser({ user, server }: Target): Fields {
  const { exec, tokenFile } = user;
  const result = { ...user };
  if (tokenFile && typeof tokenFile === 'string') result.token = readFileSync(tokenFile, 'utf8').trim();
  if (isMapping(exec)) {
    const cluster = exec.provideClusterInfo ? { server: server.origin } : undefined;
    const info = {
      apiVersion: exec.apiVersion,
      kind: 'ExecCredential',
      spec: { interactive: false, cluster },
    };
    const env = [exec.env ?? [], { name: 'KUBERNETES_EXEC_INFO', value: JSON.stringify(info) }].flat();
    result.exec = { ...exec, args: exec.args ?? [], env };
  }
  return result;
}

/** Reads certificates and tokens, and runs the credential plugin if there is one. */
export async function loadCredentials(target: Target): Promise<Credentials> {
  // The package's root would also load a client for every Kubernetes API.
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
  const { server, cluster, user } = target;
  const isPlain = server.protocol === 'http:';
  const completeCluster = {
    ...cluster,
    server: server.href,
    'proxy-url': cluster['proxy-url'] || proxyFromEnvironment(server),
    'insecure-skip-tls-verify': isPlain || cluster['insecure-skip-tls-verify'],
  };
  const credentials: Credentials = { headers: {} };
  try {
    const config = new KubeConfig();
    config.loadFromString(
      JSON.stringify({
        'current-context': 'chosen',
        contexts: [{ name: 'chosen', context: { cluster: 'chosen', user: 'chosen' } }],
        clusters: [{ name: 'chosen', cluster: completeCluster }],
        // Like `oc`, send no credentials in the clear.
        users: [{ name: 'chosen', user: isPlain ? {} : completeUser(target) }],
      }),
    );
    await config.applyToHTTPSOptions(credentials);
  } catch (error) {
    // A syntax error quotes the plugin's output, which may be a token.
    const cause =
      error instanceof SyntaxError ? 'its plugin printed no credential' : (error as Error).message;
    throw new UserError(
      `cannot get the credentials of context "${target.context}": ${redact(cause.trim()) || 'its plugin failed'}`,
    );
  }
  const groups = user['as-groups'];
  if (Array.isArray(groups)) credentials.headers['Impersonate-Group'] = groups.map(String);
  Object.assign(credentials.agent as object, { keepAlive: true });
  return credentials;
}
