rules:
- command: git push --force
  why: A forced push can erase other people's commits.
- command: --no-verify
  why: The hooks are there to run.
- command: git commit --no-verify
  why: The hooks are there to run.
- command: git push main
  mode: ask
  why: Changes reach main by review.
- command: git push master
  mode: ask
  why: Changes reach master by review.
- command: git push --delete
  mode: ask
  why: Others may still need that branch.
- command: git reset --hard
  mode: ask
  why: It throws away uncommitted work.
- command: git clean --force
  mode: ask
  why: It deletes files that git has no copy of.
- command: git stash clear
  mode: ask
  why: It throws away all stashed work.
