import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../http';
import { isMapping, ownField } from '../../../model/api/coerce';

const rejected = (why: string): Refusal =>
  new Refusal(422, `the server rejected the patch: ${why}`, 'Invalid');

function applyOperation(document: unknown, operation: unknown): void {
  if (!isMapping(operation) || typeof operation.path !== 'string' || !operation.path.startsWith('/')) {
    throw new Refusal(400, 'each operation of a JSON patch needs a path that starts with "/"');
  }
  const { op, path, value } = operation;
  const keys = path.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const key = keys.pop() ?? '';
  const parent = keys.slice(1).reduce(ownField, document);
  const found = ownField(parent, key);

  if (op === 'test') {
    // As in kube-apiserver, a missing field equals null.
    if (!isDeepStrictEqual(found ?? null, value ?? null)) throw rejected(`testing value ${path} failed`);
    return;
  }
  if (op !== 'add' && op !== 'replace' && op !== 'remove') throw rejected(`"${op}" is not supported`);
  if (op !== 'add' && found === undefined) throw rejected(`${path} does not exist`);
  if (Array.isArray(parent)) {
    const index = key === '-' ? parent.length : /^\d+$/.test(key) ? Number(key) : Infinity;
    if (index > parent.length) throw rejected(`${path} is out of range`);
    parent.splice(index, op === 'add' ? 0 : 1, ...(op === 'remove' ? [] : [value]));
  } else if (!isMapping(parent)) throw rejected(`the parent of ${path} does not exist`);
  else if (op === 'remove') Reflect.deleteProperty(parent, key);
  else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
}

/** A copy of `document` with an RFC 6902 patch applied: `add`, `replace`, `remove` and `test`. */
export function applyJsonPatch(document: object, patch: unknown): unknown {
  if (!Array.isArray(patch)) throw new Refusal(400, 'a JSON patch is a list of operations');
  const copy: unknown = JSON.parse(JSON.stringify(document));
  for (const operation of patch) applyOperation(copy, operation);
  return copy;
}
