export default function LeaderboardPage() {
  return <div class="page" />;
}
