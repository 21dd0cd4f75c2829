export function Trophy() {
  return (
    <svg class="tournament-trophy" viewBox="0 0 48 48" aria-hidden="true">
      <path d="M13 11H6c0 8 3 12 9 13M35 11h7c0 8-3 12-9 13" fill="none" stroke="#b98200" stroke-width="3" />
      <path d="M13 6h22v13c0 6-3 10-8 12v6h-6v-6c-5-2-8-6-8-12z" fill="#e9a400" />
      <path d="M18 10v9c0 3 1 5 3 7" fill="none" stroke="#ffe29a" stroke-width="2" stroke-linecap="round" />
      <rect x="14" y="37" width="20" height="6" rx="1.5" fill="#8a5a2b" />
    </svg>
  );
}
