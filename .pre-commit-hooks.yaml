# It runs the installed witness, since compiling it would take minutes.
- id: grade-skills
  name: Grade Hermes skills
  description: Fails if witness grades a skill below B.
  entry: witness grade
  language: system
  # A skill is graded whole, with its scripts, so witness takes folders.
  pass_filenames: false
