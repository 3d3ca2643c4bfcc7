import type { Schemas } from '@/api/client';
import type { AddedColumns } from './edits/edits';

type Column = Pick<Schemas['OutputField'], 'name' | 'type' | 'shape'>;

const LEAVES = [
  { type: /BOOLEAN/, fits: (leaf: unknown) => typeof leaf === 'boolean', example: 'true or false' },
  { type: /INT\b/, fits: Number.isInteger, example: 'whole numbers' },
  { type: /FLOAT|DOUBLE|DECIMAL/, fits: Number.isFinite, example: 'numbers' },
];

function hasShape(value: unknown, [length, ...inner]: number[]): boolean {
  return length === undefined
    ? !Array.isArray(value)
    : Array.isArray(value) && (length < 0 || value.length === length) && value.every((item) => hasShape(item, inner));
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads a typed value for one row of a column, or says why the column cannot hold it. Brackets around a list may be left out. */
export function readValue(text: string, column: Column | undefined): { value?: unknown; fault?: string } {
  if (!column || /^(STRING|VARCHAR|CHAR|DATE|TIME)/.test(column.type)) {
    return { value: text };
  }
  const leaves = LEAVES.find(({ type }) => !/^(ROW|MAP)/.test(column.type) && type.test(column.type));
  const isList = /^(ARRAY|VECTOR)/.test(column.type);
  const value = parsed(isList && !text.trim().startsWith('[') ? `[${text}]` : text);
  if (value === undefined || (leaves && ![value].flat(Infinity).every(leaves.fits))) {
    return { fault: `${column.name} holds ${leaves?.example ?? column.type}${isList ? ', separated by commas' : ''}.` };
  }
  // The first axis of a served column is its steps.
  const shape = column.shape.slice(1);
  if ((shape.length > 0 || !isList) && leaves && !hasShape(value, shape)) {
    const count = [value].flat(Infinity).length;
    return {
      fault: `${column.name} has ${shape.length > 0 ? `${shape.join(' × ')} values` : 'one value'} in each row, and this gives ${count}.`,
    };
  }
  return { value };
}

const ADDED_TYPES = { text: 'STRING', boolean: 'BOOLEAN', integer: 'BIGINT', number: 'DOUBLE' };

/** A dataset's added columns, described as served ones are. */
export function addedFields(added: AddedColumns): Column[] {
  return Object.entries(added).map(([name, { type }]) => ({ name, type: ADDED_TYPES[type], shape: [1] }));
}
