export async function consoleErrorsDuring(action: () => Promise<void>) {
  const { error } = console;
  const lines: string[] = [];
  console.error = (...data) => lines.push(data.join(" "));
  await action().finally(() => console.error = error);
  return lines.join("\n");
}
