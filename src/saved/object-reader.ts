import { isMapping } from '../model/api/coerce';
import type { Kind } from '../model/api/objects';
import { FieldError } from '../model/api/slim';
import type { Collection } from './collection';
import { Fault } from './fault';
import { fieldAt, guessKind, statedKind, statesKind } from './kind-of';
import { lineOfField } from './text/parse-yaml';
import { countLines, type Piece, type Sink } from './text/piece';

const lastLine = ({ text, line }: Piece): number => line + countLines(text.trimEnd());

/** Takes one file's documents apart into objects, and adds them to the collection. */
export class ObjectReader implements Sink {
  /** Whether it held any API object or list, of whatever kind. */
  foundAny = false;
  /** Items with no kind of their own. YAML names the list's kind after them. */
  private untyped: Piece[] = [];
  private itemCount = 0;

  constructor(
    private readonly collection: Collection,
    private readonly kindInPath: Kind | undefined,
    /** Receives the kinds that the file has shown so far. */
    private readonly kinds: Set<Kind>,
  ) {}

  item(piece: Piece): void {
    const { value } = piece;
    if (value === null) return;
    this.itemCount++;
    if (isMapping(value) && statesKind(value)) this.take(piece);
    else this.untyped.push(piece);
  }

  document(piece: Piece): void {
    if (Array.isArray(piece.value)) this.readItems(piece, piece.value, []);
    else this.take(piece);
    for (const item of this.untyped.splice(0)) this.take(item);
    this.itemCount = 0;
  }

  private readItems(piece: Piece, items: unknown[], path: string[]): void {
    items.forEach((value, index) => this.item({ ...piece, value, path: [...piece.path, ...path, index] }));
  }

  private take(piece: Piece): void {
    const { value } = piece;
    if (!isMapping(value)) return;
    if (String(value.kind).endsWith('List') || (!value.kind && 'items' in value)) {
      this.takeList(piece, value);
    } else if (value.kind === 'Table' || value.kind === 'Status') {
      throw new Fault(
        `holds a ${value.kind} from the API server instead of objects; use -o yaml`,
        piece.line,
      );
    } else if (statesKind(value)) {
      this.foundAny = true;
      this.add(statedKind(value.kind, value.apiVersion), piece);
    } else if (isMapping(value.metadata)) {
      this.add(guessKind(value, this.kindInPath), piece);
    } else if (this.kinds.size > 0 && ['apiVersion', 'spec', 'status'].some((key) => key in value)) {
      throw new Fault(
        'this is only a part of an object, with no kind and no metadata',
        lineOfField(piece, []),
      );
    }
  }

  private takeList(piece: Piece, list: Record<string, unknown>): void {
    const { kind: listKind, apiVersion, items } = list;
    const kind = statedKind(String(listKind).replace(/List$/, ''), apiVersion);
    if (kind) this.kinds.add(kind);
    if (Array.isArray(items)) this.readItems(piece, items, ['items']);
    else if (items !== null)
      throw new Fault('this list has no "items" to read', lineOfField(piece, ['items']));
    // oc writes a list's kind after its items.
    if (!listKind && apiVersion) {
      throw new Fault(
        'the list ends without its "kind: List" line, so the file is cut short',
        lastLine(piece),
      );
    }
    if (fieldAt(list, 'metadata', 'continue')) {
      throw new Fault('this is only one page of a list', lineOfField(piece, ['metadata', 'continue']));
    }
    const isGeneric = !listKind || listKind === 'List' || listKind === 'PartialObjectMetadataList';
    if (listKind) this.foundAny = true;
    const emptyKind = this.itemCount === 0 && isGeneric ? this.kindInPath : kind;
    if (emptyKind) this.collection.markCollected(emptyKind);
    for (const item of this.untyped.splice(0)) {
      if (!isGeneric) this.add(kind, item);
      else if (!listKind || isMapping(fieldAt(item.value, 'metadata'))) this.take(item);
      else throw new Fault('this item of the list is not an object with metadata', lineOfField(item, []));
    }
  }

  private add(kind: Kind | null, piece: Piece): void {
    if (!kind) return;
    this.foundAny = true;
    this.kinds.add(kind);
    try {
      this.collection.add(kind, piece.value);
    } catch (error) {
      throw error instanceof FieldError ? new Fault(error.message, lineOfField(piece, error.path)) : error;
    }
  }
}
