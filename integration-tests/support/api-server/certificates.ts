import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** A self-signed certificate for loopback, which serves as its own authority. Writes NAME.crt and NAME.key. */
export async function makeCertificate(folder: string, name: string, subject = `/CN=${name}`) {
  const [certFile, keyFile] = [join(folder, `${name}.crt`), join(folder, `${name}.key`)];
  await promisify(execFile)('openssl', [
    ...['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '2', '-subj', subject],
    ...['-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost', '-out', certFile, '-keyout', keyFile],
  ]);
  return { certFile, keyFile, cert: await readFile(certFile), key: await readFile(keyFile) };
}
