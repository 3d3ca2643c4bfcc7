import { Button, Code, CopyButton } from '@mantine/core';
import { Check, Copy } from 'lucide-react';
import { Section } from './Section';

export function CodeBlock({ title, code }: { title: string; code: string }) {
  const copyButton = (
    <CopyButton value={code}>
      {({ copied, copy }) => (
        <Button
          variant="default"
          size="compact-xs"
          aria-label={`Copy ${title}`}
          leftSection={copied ? <Check size={13} /> : <Copy size={13} />}
          onClick={copy}
        >
          {copied ? 'Copied' : 'Copy'}
        </Button>
      )}
    </CopyButton>
  );
  return (
    <Section title={title} actions={copyButton}>
      <Code block bg="var(--mantine-color-body)" bd="1px solid var(--mantine-color-default-border)" tabIndex={0}>
        {code}
      </Code>
    </Section>
  );
}
