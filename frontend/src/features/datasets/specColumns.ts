import type { Schemas } from '@/api/client';
import { dimensionNames } from '@/lib/dimensionNames';
import { asObject, valueAt, type JsonObject } from '@/lib/json';
import { alignedColumns } from './windows/align';
import type { TableColumn } from './windows/ColumnFields';

function named(features: unknown, column: string, shape: unknown[]) {
  const [width = 1, ...rest] = shape.map(Number);
  const names = dimensionNames(features, column);
  if (rest.length > 0 || width < 1) {
    return undefined;
  }
  return names.length === width ? names : Array.from({ length: width }, () => '');
}

export function storedColumns({ columns, features }: Schemas['Table']): TableColumn[] {
  return columns.map(({ name, type, content, shape }) => ({
    name,
    type,
    isCamera: content !== 'value',
    dimensions: /^((ARRAY|VECTOR)<)?(FLOAT|DOUBLE|[A-Z]*INT|BOOLEAN)\b/.test(type)
      ? named(features, name, shape)
      : undefined,
  }));
}

/** The columns that an alignment makes. Only a preview's `features` tell how many numbers each has. */
export function columnsOfAlignment(spec: JsonObject, features: unknown): TableColumn[] {
  return alignedColumns(spec).map((column) => {
    const { shape, dtype } = asObject(valueAt(features, [column.name]));
    const hasNumbers = Array.isArray(shape) && dtype !== 'string';
    return { ...column, dimensions: hasNumbers ? named(features, column.name, shape) : undefined };
  });
}

/** The columns that annotations add. */
export function addedColumns(spec: unknown): TableColumn[] {
  return Object.entries(asObject(valueAt(spec, ['curation', 'columns']))).map(([name, added]) => {
    const type = String(valueAt(added, ['type']));
    return { name, type, isCamera: false, dimensions: type === 'text' ? undefined : [''] };
  });
}
