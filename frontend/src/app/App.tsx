import { MantineProvider } from '@mantine/core';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from 'react-router/dom';
import { api, ApiError } from '@/api/client';
import { SESSION_KEY } from '@/api/session';
import { SignInGate } from '@/features/access/SignInGate';
import { router } from './router';
import { cssVariables, theme } from './theme';

const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on loopback, and answer even when the browser believes it is offline.
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.isTransient,
    },
    mutations: { networkMode: 'always' },
  },
});

api.use({
  onResponse({ response }) {
    if (response.status === 401) {
      void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
    }
  },
});

export function App() {
  return (
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <QueryClientProvider client={queryClient}>
        <SignInGate>
          <RouterProvider router={router} />
        </SignInGate>
      </QueryClientProvider>
    </MantineProvider>
  );
}
