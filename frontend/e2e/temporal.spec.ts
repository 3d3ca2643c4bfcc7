import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './fixtures';
import {
  choose,
  createAndPin,
  expectAccessible,
  expectFirstBatch,
  expectSamples,
  getJson,
  HOSTILE,
  postJson,
} from './helpers';

const TABLES = {
  customers: ['id,country', '1,de', '2,fr'],
  products: ['sku,price', `${HOSTILE},2.5`, 'cap,4'],
  orders: [
    'id,customer_id,item,quantity,order_date',
    ...[1, 2, 3, 4, 5, 6].map((month) => `${month},1,${month % 2 ? HOSTILE : 'cap'},2,2024-0${month}-10`),
  ],
};

test('related tables become a graph with a label, from suggested links', async ({
  page,
  request,
  server,
  refusals,
}) => {
  refusals.push(422);
  for (const [name, lines] of Object.entries(TABLES)) {
    const source = join(server.home, `${name}.csv`);
    writeFileSync(source, lines.join('\n'));
    const { id } = await postJson<{ id: string }>(request, '/imports', { source, table: `store.${name}` });
    await getJson(request, `/jobs/${id}?wait=60`);
  }

  await page.goto('/datasets');
  await page.getByRole('link', { name: 'New dataset' }).click();
  await page.getByText('Temporal', { exact: true }).click();
  await page.getByLabel('Name').fill('orders');
  await choose(page, 'Tables', 'store.customers', 'store.orders', 'store.products');
  await expect(page.getByRole('group', { name: 'Links' }).getByRole('checkbox')).toHaveCount(2);
  await page.getByRole('button', { name: 'Use the suggested' }).click();
  await expect(page.getByLabel('orders.item to products')).toBeChecked();
  await expect(page.getByLabel('Time of orders')).toHaveValue('order_date');

  await page.getByLabel('Entity').selectOption('customers');
  await page.getByLabel('First anchor').fill('2024-04-01');
  await page.getByLabel('Last anchor').fill('2024-05-01');
  await page.getByLabel('Every').fill('P1M');
  await expect(page.getByLabel('Every')).toHaveAccessibleDescription(/days at most/);
  await page.getByLabel('Every').fill('P30D');
  await page.getByLabel('Label from').selectOption('~orders_customer');
  await page.getByLabel('Hop 1, ~orders_customer').fill('2');
  await page.getByLabel('Hop 2, orders_item').fill('1');
  await expectSamples(page, 4);
  const graph = page.getByRole('figure', { name: 'Neighbourhood main' });
  await expect(graph.locator('circle')).toHaveCount(5);
  await expect(graph.locator('line')).toHaveCount(4);
  await expect(graph.getByText(HOSTILE, { exact: true })).toBeVisible();
  await expect(page.getByRole('figure', { name: 'Timeline' })).toContainText(
    'target = 1Inputs from 2024-02-10Anchor2024-05-01',
  );
  await page.getByLabel("Neighbours' window").fill('-P30D, P0D');
  await expect(graph.locator('circle')).toHaveCount(3);
  await choose(page, 'Features from customers', 'country');
  await choose(page, 'Fields of products', 'price');
  await page.getByLabel('Add a feature from past rows').selectOption('~orders_customer');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('features.countrydefeatures.past_orders3');
  await expect(graph.locator('title').filter({ hasText: 'price: 2.5' })).toHaveCount(1);
  await expect(page.getByRole('note')).toContainText('The times in orders are whole days');
  await page.getByRole('button', { name: 'End the windows just before the anchor' }).click();
  await expect(page.getByLabel("Neighbours' window")).toHaveValue('-P30D, -PT1S');
  await expect(page.getByRole('note')).toBeHidden();

  await page.getByText('Windows', { exact: true }).click();
  await page.getByText('Temporal', { exact: true }).click();
  await expectSamples(page, 4);
  await expectAccessible(page);
  await createAndPin(page);
  await expectFirstBatch(page);
  await expect(page.getByText('customers 2, 2024-05-01')).toBeVisible();
});
