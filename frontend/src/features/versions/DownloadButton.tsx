import { Button, Group, Modal, NumberInput, Text } from '@mantine/core';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { useAction } from '@/api/action';
import type { Version } from '@/api/versions';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { saveFile } from '@/lib/download';
import { fetchBatch } from './api';

const USUAL_BATCH = 32;
/** The most samples in one download. The browser holds the whole file in memory before saving it. */
const LARGEST_BATCH = 4096;

/** Saves the samples from `first` on as an Arrow file. */
export function DownloadButton({ version, first }: { version: Version; first: number }) {
  const [opened, setOpened] = useState(false);
  const [size, setSize] = useState<number | string>(USUAL_BATCH);
  const count = Math.max(1, Math.min(Number(size), LARGEST_BATCH, version.num_samples - first));
  const last = first + count - 1;
  const download = useAction({
    mutationFn: async () => {
      const batch = await fetchBatch(
        version.id,
        Array.from({ length: count }, (_, row) => first + row),
      );
      saveFile(batch, `${version.dataset ?? 'preview'}-v${version.number ?? version.id}-${first}-${last}.arrows`);
    },
    onSuccess: () => setOpened(false),
  });
  return (
    <>
      <Button
        variant="default"
        leftSection={<Download size={16} />}
        disabled={version.num_samples === 0}
        onClick={() => setOpened(true)}
      >
        Download batch
      </Button>
      <Modal opened={opened} onClose={() => setOpened(false)} title="Download a batch">
        <Form onSubmit={() => download.mutate()}>
          <NumberInput
            label="Samples"
            data-autofocus
            min={1}
            max={LARGEST_BATCH}
            allowDecimal={false}
            value={size}
            onChange={setSize}
          />
          <Text size="sm" c="dimmed">
            Samples {first} to {last}, as a trainer gets them. Read the file with <code>pyarrow.ipc.open_stream</code>.
          </Text>
          <Failure title="Could not download the batch" error={download.error} />
          <Group justify="end">
            <Button type="submit" loading={download.isPending}>
              Download
            </Button>
          </Group>
        </Form>
      </Modal>
    </>
  );
}
