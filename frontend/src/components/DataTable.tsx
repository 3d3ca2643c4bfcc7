import { Button, Paper, Table } from '@mantine/core';
import type { InfiniteQueryObserverBaseResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded } from './Loaded';

export interface TableColumn<T> {
  title: string;
  /** Content to show under the title. */
  below?: ReactNode;
  cell: (row: T) => ReactNode;
  numeric?: boolean;
}

interface Props<T> {
  label: string;
  columns: TableColumn<T>[];
  rows: T[];
  /** Names a row whose cells have state, such as an open dialog, so that the state follows it when rows move. */
  keyOf?: (row: T) => string;
  footer?: ReactNode;
}

export function DataTable<T>({ label, columns, rows, keyOf, footer }: Props<T>) {
  const alignment = (column: TableColumn<T>) => (column.numeric ? 'right' : undefined);
  return (
    <Paper mah="calc(100vh - 220px)" style={{ overflow: 'auto' }} tabIndex={0} role="group" aria-label={label}>
      <Table stickyHeader highlightOnHover horizontalSpacing="md" style={{ whiteSpace: 'nowrap' }}>
        <Table.Thead>
          <Table.Tr>
            {columns.map((column) => (
              <Table.Th key={column.title} ta={alignment(column)} c="dimmed" fw={500} fz="xs">
                {column.title}
                {column.below}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={keyOf?.(row) ?? index}>
              {columns.map((column) => (
                <Table.Td key={column.title} ta={alignment(column)} maw="min(420px, 55vw)" style={CLIPPED}>
                  {column.cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {footer}
    </Paper>
  );
}

const CLIPPED = { overflow: 'hidden', textOverflow: 'ellipsis' };

interface PagedProps<T> {
  /** What the rows are called in the plural, such as "jobs". */
  what: string;
  query: Pick<
    InfiniteQueryObserverBaseResult<T[]>,
    'data' | 'error' | 'refetch' | 'hasNextPage' | 'isFetchingNextPage' | 'fetchNextPage'
  >;
  columns: TableColumn<T>[];
  keyOf?: Props<T>['keyOf'];
  empty: ReactNode;
}

/** One of the API's lists, with its loading, failed and empty states. */
export function PagedTable<T>({ what, query, columns, keyOf, empty }: PagedProps<T>) {
  const more = query.hasNextPage && (
    <Button
      variant="subtle"
      m="xs"
      size="xs"
      loading={query.isFetchingNextPage}
      onClick={() => void query.fetchNextPage()}
    >
      Show more {what}
    </Button>
  );
  return (
    <Loaded query={query} what={`the ${what}`}>
      {(rows) =>
        rows.length === 0 && !more ? (
          empty
        ) : (
          <DataTable label={what} columns={columns} rows={rows} keyOf={keyOf} footer={more} />
        )
      }
    </Loaded>
  );
}
