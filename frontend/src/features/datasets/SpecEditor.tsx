import { Group, Paper, SegmentedControl, Stack, Textarea, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { FieldError, Schemas } from '@/api/client';
import { Failure } from '@/components/Failure';
import { isObject, printJson, type JsonObject } from '@/lib/json';
import { labelAt } from '@/lib/wording';
import { KIND_FORMS } from './kindForms';
import type { TableColumn } from './windows/ColumnFields';

/** A spec being edited. While its JSON cannot be read, `spec` is the last one that could. */
export interface Draft {
  spec: JsonObject;
  json?: string;
  syntaxError?: string;
}

function fromJson(json: string, before: Draft): Draft {
  try {
    const spec: unknown = JSON.parse(json);
    return isObject(spec) ? { spec, json } : { ...before, json, syntaxError: 'A spec is a JSON object.' };
  } catch (error) {
    return { ...before, json, syntaxError: (error as SyntaxError).message };
  }
}

interface Props {
  kind: string;
  draft: Draft;
  onChange: (draft: Draft) => void;
  isReadOnly: boolean;
  errors: FieldError[];
  tables: string[];
  /** The table that the spec reads, and the columns that it may name. */
  table: Schemas['Table'] | undefined;
  columns: TableColumn[];
  /** The dataset's own fields, above the spec's. */
  children: ReactNode;
}

export function SpecEditor({ kind, draft, onChange, isReadOnly, errors, tables, table, columns, children }: Props) {
  const [chosenView, setView] = useState('Form');
  const form = KIND_FORMS[kind];
  const hasForm = form !== undefined && draft.syntaxError === undefined;
  const view = hasForm ? chosenView : 'JSON';
  const elsewhere = errors.filter((error) => view === 'JSON' || !form?.isShown(error, draft.spec, columns));
  const editing = { spec: draft.spec, errors, onChange: (spec: JsonObject) => onChange({ spec }) };
  return (
    <Paper p="sm" component="section" aria-label="Definition">
      <Stack gap="sm">
        <Group justify="space-between">
          <Title order={2}>Definition</Title>
          <SegmentedControl
            size="xs"
            aria-label="View"
            data={['Form', 'JSON']}
            value={view}
            onChange={setView}
            disabled={!hasForm}
          />
        </Group>
        <Stack component="fieldset" gap="sm" bd={0} m={0} p={0} miw={0} {...{ disabled: isReadOnly }}>
          {children}
          {view === 'Form' && form && <form.Form editing={editing} tables={tables} table={table} columns={columns} />}
        </Stack>
        {view === 'JSON' && (
          <Textarea
            size="xs"
            label="Spec"
            readOnly={isReadOnly}
            autosize
            minRows={14}
            maxRows={32}
            spellCheck={false}
            styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
            value={draft.json ?? printJson(draft.spec)}
            onChange={(event) => onChange(fromJson(event.target.value, draft))}
            error={draft.syntaxError}
          />
        )}
        {elsewhere.map(({ pointer, detail }, index) => (
          <div key={index} tabIndex={-1} data-fault>
            <Failure title={labelAt(pointer)} error={{ message: detail }} />
          </div>
        ))}
      </Stack>
    </Paper>
  );
}
