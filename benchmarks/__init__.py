"""Speed, measured beside its peers. docs/performance.md has the command and the method."""
