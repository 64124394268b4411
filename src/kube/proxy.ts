import { BlockList, isIP } from 'node:net';

function isInRange(host: string, range: string): boolean {
  const [network = '', prefix = ''] = range.split('/');
  const family = isIP(host) === 6 ? 'ipv6' : 'ipv4';
  const longest = family === 'ipv6' ? 128 : 32;
  if (!isIP(host) || isIP(network) !== isIP(host) || !/^\d+$/.test(prefix) || Number(prefix) > longest)
    return false;
  const list = new BlockList();
  list.addSubnet(network, Number(prefix), family);
  return list.check(host, family);
}

/** The proxy that `oc` would take from the environment: see golang.org/x/net/http/httpproxy. */
export function proxyFromEnvironment(server: URL, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const isSecure = server.protocol === 'https:';
  const proxy = isSecure ? env.HTTPS_PROXY || env.https_proxy : env.HTTP_PROXY || env.http_proxy;
  if (!proxy) return undefined;

  const host = server.hostname.replace(/^\[|\]$/g, '');
  const port = server.port || (isSecure ? '443' : '80');
  const exemptions = `localhost,127.0.0.0/8,::1,${env.NO_PROXY || env.no_proxy || ''}`
    .toLowerCase()
    .split(',');
  const isExempt = exemptions.some((entry) => {
    const rule = entry.trim().replace(/^\*\./, '.');
    if (rule === '*' || isInRange(host, rule)) return true;
    return [host, `${server.hostname}:${port}`].some(
      (name) => name === rule || name.endsWith(rule.startsWith('.') ? rule : `.${rule}`),
    );
  });
  if (isExempt) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
