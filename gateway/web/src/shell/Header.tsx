export function Header() {
  return (
    <header class="site-header">
      <a href="/">Roundhouse</a>
    </header>
  );
}
