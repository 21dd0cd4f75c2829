export default function LearnPage(_: { topic?: string }) {
  return <div class="page" />;
}
