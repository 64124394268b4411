import { Button } from '@patternfly/react-core';
import {
  AngleLeftIcon,
  AngleRightIcon,
  ArrowsAltVIcon,
  LongArrowAltDownIcon,
  LongArrowAltUpIcon,
} from '@patternfly/react-icons';
import { type ReactElement, type ReactNode, useMemo } from 'react';
import { useTranslate } from '../../live/useTranslate';
import { useListParams } from '../shell/useListParams';
import { type Column, queryList } from './list-query';
import { NameFilter } from './ListFilters';
import './lists.css';

interface ListTableProps<T> {
  label: string;
  items: readonly T[];
  /** Keep their identity between renders: the heading is redrawn only when they change. */
  columns: readonly Column<T>[];
  /** The column that sorts while the URL names none. Without it the items keep their order. */
  defaultSort?: string;
  filters?: ReactNode;
  row: (item: T) => ReactElement;
}

function Heading<T>({
  columns,
  defaultSort,
}: Pick<ListTableProps<T>, 'columns' | 'defaultSort'>): ReactElement {
  const [get, set] = useListParams();
  const sorted = get('sort') || defaultSort;
  const descending = get('order') === 'desc';
  const SortedIcon = descending ? LongArrowAltDownIcon : LongArrowAltUpIcon;
  return (
    <thead>
      <tr>
        {columns.map(({ id, title, sortKey }) => (
          <th
            key={id}
            scope="col"
            aria-sort={id !== sorted ? undefined : descending ? 'descending' : 'ascending'}
          >
            {sortKey ? (
              <button
                type="button"
                className="pp-list__sort"
                onClick={() => set({ sort: id, order: id === sorted && !descending ? 'desc' : 'asc' })}
              >
                {title} {id === sorted ? <SortedIcon /> : <ArrowsAltVIcon className="pp-subtle" />}
              </button>
            ) : (
              title
            )}
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** A table with its filter, sort and page in the URL. It draws one page of rows, however many items there are. */
export function ListTable<T extends { name: string }>({
  label,
  items,
  columns,
  defaultSort,
  filters,
  row,
}: ListTableProps<T>): ReactElement {
  const t = useTranslate();
  const [get, set] = useListParams();
  const { shown, matching, page, first } = queryList(items, columns, {
    name: get('name'),
    sort: get('sort') || (defaultSort ?? ''),
    descending: get('order') === 'desc',
    page: Number(get('page')),
  });
  const heading = useMemo(
    () => <Heading columns={columns} defaultSort={defaultSort} />,
    [columns, defaultSort],
  );
  const last = first + shown.length - 1;
  return (
    <div className="pp-stack">
      <div className="pp-list__tools">
        <NameFilter />
        {filters}
        {matching > shown.length && (
          <div className="pp-list__pages">
            {t('{{first}}–{{last}} of {{total}}', { first, last, total: matching })}
            <Button
              variant="plain"
              aria-label={t('Previous page')}
              icon={<AngleLeftIcon />}
              isDisabled={page === 1}
              onClick={() => set({ page: String(page - 1) })}
            />
            <Button
              variant="plain"
              aria-label={t('Next page')}
              icon={<AngleRightIcon />}
              isDisabled={last === matching}
              onClick={() => set({ page: String(page + 1) })}
            />
          </div>
        )}
      </div>
      <div className="pp-list__table">
        {/* PatternFly's table measures each cell as it renders, which forces a layout at every node change. */}
        <table aria-label={label}>
          {heading}
          <tbody>{shown.map(row)}</tbody>
        </table>
      </div>
      {matching === 0 && <div className="pp-subtle">{t('Nothing matches the filter.')}</div>}
    </div>
  );
}
