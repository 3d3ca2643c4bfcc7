import { Badge, Button, Group, Loader, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { fieldErrors } from '@/api/client';
import { useRobot } from '@/api/versions';
import { Empty } from '@/components/Empty';
import { Failure } from '@/components/Failure';
import { showFirstError } from '@/components/Form';
import { Loading } from '@/components/Loaded';
import { Section } from '@/components/Section';
import { UrlTabs } from '@/components/UrlTabs';
import { usePreview, type Preview } from '@/features/datasets/api';
import { KIND_FORMS } from '@/features/datasets/kindForms';
import { SpecEditor, type Draft } from '@/features/datasets/SpecEditor';
import { addedColumns, columnsOfAlignment, storedColumns } from '@/features/datasets/specColumns';
import { usedTopics } from '@/features/datasets/windows/align';
import { stepsOf, tableOf } from '@/features/datasets/windows/spec';
import { RowPlayer } from '@/features/review/RowPlayer';
import { SampleViewer } from '@/features/samples/SampleViewer';
import { AlignmentReport } from '@/features/streams/AlignmentReport';
import { Lanes } from '@/features/streams/Lanes';
import { useTable, useTableNames } from '@/features/tables/api';
import { TransformReport } from '@/features/transforms/TransformReport';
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
  const { data: table, isLoading: isTableLoading } = useTable(known);
  const { needs = [], firstStep = 'Choose a table', aligns = false } = KIND_FORMS[kind] ?? {};
  // With an order key and no alignment, a spec reads the messages themselves.
  const isAligning = aligns && table?.holds_streams && (draft.spec.align ?? !draft.spec.order_key) !== false;

  const isBlank =
    Object.keys(draft.spec).length === 0 || (isAligning ? ['align'] : needs).some((field) => !draft.spec[field]);
  const { preview, error, isChecking, retry } = usePreview(kind, draft.spec, !isBlank && !isTableLoading);
  const features = useRobot(isAligning ? preview?.id : undefined, true).data?.features;
  const columns = isAligning ? columnsOfAlignment(draft.spec, features) : table && storedColumns(table);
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
        table={table}
        columns={columns ? [...columns, ...addedColumns(draft.spec)] : []}
      >
        {children}
      </SpecEditor>
      <Stack className={isAligning || stepsOf(draft.spec).length > 0 ? classes.beside : undefined}>
        {isAligning && <Lanes table={table} used={usedTopics(draft.spec)} />}
        <Section title="Preview" actions={status}>
          {errors.length === 0 && <Failure title="This definition gives no preview" error={error} onRetry={retry} />}
          {preview && <PreviewTabs preview={preview} />}
          {!preview && isBlank && (
            <Empty title={isAligning ? 'Add a column' : firstStep}>Its samples appear here as you define them.</Empty>
          )}
          {!preview && errors.length > 0 && (
            <Empty title="The definition has an error">Mend the marked fields to see samples.</Empty>
          )}
          {!preview && !error && isChecking && <Loading what="the preview" />}
        </Section>
      </Stack>
    </div>
  );
}

function PreviewTabs({ preview }: { preview: Preview }) {
  const tabs = {
    ...(preview.alignment && {
      Rows: <RowPlayer version={preview} />,
      Alignment: <AlignmentReport version={preview} />,
    }),
    Samples: <SampleViewer source={preview} />,
    ...(stepsOf(preview.spec).length > 0 && { Transforms: <TransformReport version={preview.id} /> }),
  };
  return Object.keys(tabs).length > 1 ? <UrlTabs parameter="show" tabs={tabs} /> : tabs.Samples;
}
