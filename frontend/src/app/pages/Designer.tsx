import { Badge, Button, Group, Loader, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { fieldErrors } from '@/api/client';
import { Empty } from '@/components/Empty';
import { Failure } from '@/components/Failure';
import { showFirstError } from '@/components/Form';
import { Loading } from '@/components/Loaded';
import { Section } from '@/components/Section';
import { usePreview } from '@/features/datasets/api';
import { KIND_FORMS } from '@/features/datasets/kindForms';
import { SpecEditor, type Draft } from '@/features/datasets/SpecEditor';
import { tableOf } from '@/features/datasets/windows/spec';
import { SampleViewer } from '@/features/samples/SampleViewer';
import { useTable, useTableNames } from '@/features/tables/api';
import { formatCount } from '@/lib/format';
import classes from './Designer.module.css';

interface Props {
  kind: string;
  draft: Draft;
  onChange: (draft: Draft) => void;
  isReadOnly?: boolean;
  /** The dataset's own fields. */
  children: ReactNode;
}

/** A spec's editor beside the samples that it gives. */
export function Designer({ kind, draft, onChange, isReadOnly = false, children }: Props) {
  const tableName = tableOf(draft.spec);
  const tables = useTableNames().data ?? [];
  // A name that is half typed in the JSON view is not worth a request.
  const known = tables.find((name) => name === tableName);
  const columns = useTable(known).data?.columns.map(({ name, type, content }) => ({
    name,
    type,
    isCamera: content !== 'value',
  }));
  const { needs = [], firstStep = 'Choose a table' } = KIND_FORMS[kind] ?? {};
  const isBlank = Object.keys(draft.spec).length === 0 || needs.some((field) => !draft.spec[field]);
  const { preview, error, isChecking, retry } = usePreview(kind, draft.spec, !isBlank);
  const errors = fieldErrors(error);
  const isRefused = error !== null || draft.syntaxError !== undefined;

  const status = (
    <Group gap="xs" role="status">
      {isChecking && <Loader size={14} color="gray" role="img" aria-label="Counting" />}
      {errors.length > 0 && (
        <Button variant="default" size="compact-xs" onClick={() => showFirstError()}>
          Go to the error
        </Button>
      )}
      {isRefused && <Badge color="red">{preview ? 'Showing the last definition that worked' : 'No preview'}</Badge>}
      {preview && !isRefused && (
        <Text size="sm" fw={600} c={isChecking ? 'dimmed' : undefined}>
          {formatCount(preview.num_samples, 'sample')}
        </Text>
      )}
    </Group>
  );
  return (
    <div className={classes.designer}>
      <SpecEditor
        isReadOnly={isReadOnly}
        kind={kind}
        draft={draft}
        onChange={onChange}
        errors={errors}
        tables={tables}
        columns={columns ?? []}
      >
        {children}
      </SpecEditor>
      <Section title="Preview" actions={status}>
        {errors.length === 0 && <Failure title="This definition gives no preview" error={error} onRetry={retry} />}
        {preview && <SampleViewer source={preview} />}
        {!preview && isBlank && <Empty title={firstStep}>Its samples appear here as you define them.</Empty>}
        {!preview && errors.length > 0 && (
          <Empty title="The definition has an error">Mend the marked fields to see samples.</Empty>
        )}
        {!preview && !error && isChecking && <Loading what="the preview" />}
      </Section>
    </div>
  );
}
