import { Button, SegmentedControl, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { errorAt, fieldErrors } from '@/api/client';
import { useKinds } from '@/api/kinds';
import { Failure } from '@/components/Failure';
import { showFirstError } from '@/components/Form';
import { LeaveGuard } from '@/components/LeaveGuard';
import { Loaded } from '@/components/Loaded';
import { Page } from '@/components/Page';
import { asSpec, useCreateDataset } from '@/features/datasets/api';
import { KIND_FORMS } from '@/features/datasets/kindForms';
import type { Draft } from '@/features/datasets/SpecEditor';
import { tableOf } from '@/features/datasets/windows/spec';
import { useTableNames } from '@/features/tables/api';
import { NoTables } from '@/features/tables/TableList';
import { links } from '@/lib/links';
import { useQueryParameter } from '@/lib/url';
import { Designer } from './Designer';

const EMPTY: Draft = { spec: {} };

export function NewDatasetPage() {
  const [table] = useQueryParameter('table');
  const [kindInUrl, setKind] = useQueryParameter('kind');
  const kinds = useKinds();
  const kind = (kinds.data?.find(({ name }) => name === kindInUrl) ?? kinds.data?.[0])?.name ?? '';
  const [blank] = useState<Draft>({ spec: table ? { query: { table } } : {} });
  // Each kind keeps its own draft, so trying another kind loses nothing.
  const [drafts, setDrafts] = useState<Record<string, Draft | undefined>>({});
  const [carried, setCarried] = useState(blank);
  const draft = drafts[kind] ?? (KIND_FORMS[kind]?.firstStep ? EMPTY : carried);
  const [typedName, setTypedName] = useState<string>();
  const tables = useTableNames();
  const create = useCreateDataset();
  const navigate = useNavigate();
  const name = typedName ?? tableOf(draft.spec)?.split('.').at(-1) ?? '';
  const nameError = errorAt(fieldErrors(create.error), '/name');

  function submit() {
    create.mutate(
      { name: name.trim(), kind, spec: asSpec(draft.spec) },
      {
        onError: () => requestAnimationFrame(() => showFirstError()),
        onSuccess: (dataset) =>
          void navigate(links.dataset(dataset.name), { replace: true, state: { discardEdits: true } }),
      },
    );
  }

  const actions = (
    <Button
      disabled={name.trim() === '' || draft.syntaxError !== undefined}
      loading={create.isPending}
      onClick={submit}
    >
      Create dataset
    </Button>
  );
  return (
    <Page title="New dataset" parents={[{ label: 'Datasets', to: '/datasets' }]} actions={actions}>
      {!nameError && <Failure title="Could not create the dataset" error={create.error} />}
      <Loaded query={kinds} what="the kinds of dataset">
        {(all) => (
          <Loaded query={tables} what="the tables">
            {(names) =>
              names.length === 0 ? (
                <NoTables />
              ) : (
                <Designer
                  key={kind}
                  kind={kind}
                  draft={draft}
                  onChange={(edited) => {
                    setDrafts({ ...drafts, [kind]: edited });
                    create.reset();
                  }}
                >
                  <SegmentedControl
                    size="xs"
                    aria-label="Kind"
                    data={all.map(({ name: value }) => ({
                      value,
                      label: value.charAt(0).toUpperCase() + value.slice(1),
                    }))}
                    value={kind}
                    onChange={(chosen) => {
                      const { query } = draft.spec;
                      setCarried(query ? { spec: { query } } : carried);
                      setKind(chosen);
                    }}
                  />
                  <TextInput
                    size="xs"
                    label="Name"
                    value={name}
                    onChange={(event) => {
                      setTypedName(event.target.value);
                      create.reset();
                    }}
                    error={nameError}
                  />
                </Designer>
              )
            }
          </Loaded>
        )}
      </Loaded>
      <LeaveGuard unsaved={Object.keys(drafts).length > 0} />
    </Page>
  );
}
