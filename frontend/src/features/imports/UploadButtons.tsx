import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { FileUp, FolderUp } from 'lucide-react';
import { useRef, useState } from 'react';
import { upload } from '@/api/upload';
import { Failure } from '@/components/Failure';
import { formatBytes } from '@/lib/format';

/** Sends files, or a whole folder, from this computer. */
export function UploadButtons({ onUploaded }: { onUploaded: (source: string) => void }) {
  const picker = useRef<HTMLInputElement>(null);
  const [sent, setSent] = useState(0);
  const sending = useMutation({
    mutationFn: ({ files, stop }: { files: File[]; stop: AbortController }) => upload(files, setSent, stop.signal),
    onSuccess: (source) => onUploaded(source),
  });

  function pick(isFolder: boolean) {
    if (picker.current) {
      picker.current.webkitdirectory = isFolder;
      picker.current.click();
    }
  }

  if (sending.isPending) {
    const total = sending.variables.files.reduce((sum, { size }) => sum + size, 0);
    return (
      <Group wrap="nowrap" h={30}>
        <Progress flex={1} aria-label="Upload" value={(100 * sent) / (total || 1)} />
        <Text size="sm" c="dimmed">
          {formatBytes(sent)} of {formatBytes(total)}
        </Text>
        <Button variant="default" size="xs" onClick={() => sending.variables.stop.abort()}>
          Cancel upload
        </Button>
      </Group>
    );
  }
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <Button variant="default" size="xs" leftSection={<FileUp size={15} />} onClick={() => pick(false)}>
          Upload files
        </Button>
        <Button variant="default" size="xs" leftSection={<FolderUp size={15} />} onClick={() => pick(true)}>
          Upload a folder
        </Button>
      </Group>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          target.value = '';
          if (files.length > 0) {
            setSent(0);
            sending.mutate({ files, stop: new AbortController() });
          }
        }}
      />
      {!sending.variables?.stop.signal.aborted && <Failure title="Could not upload" error={sending.error} />}
    </Stack>
  );
}
