"""A stand-in for a model that knows nothing but a skill's page and the results of its own calls.

It takes the numbered steps under "Procedure" to the letter. Where a step asks for judgement it shows the least: a
text is all that the steps have returned so far, and a choice is every link, id or file name in a result.

    follower.py SKILL.md SESSION

follows a skill without Hermes: each call is put to `continuum hook` as one of SESSION, and then carried out here.
"""

import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

CHOICES = {"an address": r"https?://[^\s<>\"']+", "an id": r"(?m)^\d+\b", "the name of a file": r"[\w-]+\.\w+"}


def printed(result):
    try:
        fields = json.JSONDecoder().raw_decode(result)[0]
    except ValueError:
        return result
    return fields.get("output") or fields.get("content") or fields.get("error") or ""


def steps_of(page):
    procedure = page.split("\n## Procedure\n")[1].split("\n## ")[0]
    for number, text in re.findall(r"(?ms)^(\d+)\. (.*?)(?=^\d+\. |\Z)", procedure):
        block = re.search(r"(?ms)^ +(`{3,})\w+\n(.*?)\n +\1$", text)
        yield int(number), text.replace(block[0], "") if block else text, block and textwrap.dedent(block[2])


def call_for(prose, block, text):
    path, tool = re.search(r"(?:(?:Read|Write) `(.*?)` )?(?:with|Call) `(\w+)`", prose).groups()
    if tool == "terminal":
        return {"tool": tool, "args": {"command": block}}
    if tool == "execute_code":
        return {"tool": tool, "args": {"code": block}}
    if path:
        return {"tool": tool, "args": {"path": path, **({"content": text} if tool == "write_file" else {})}}
    return {"tool": tool, "args": json.loads(block)}


def follow(page):
    """Yields each call, is sent its result, and returns the answer."""
    values, results = {}, {}
    for number, prose, block in steps_of(page):
        text = "\n".join(results.values())
        if prose.startswith("Answer"):
            return text
        found = re.match(r"Find `\{\{(\w+)\}\}`", prose)
        worded = dict.fromkeys(re.findall(r"(?:Word|and) `\{\{(\w+)\}\}`", prose), re.sub(r"[\"'\\\s]+", " ", text))
        choices = [{}]
        if pick := re.search(r"`\{\{(\w+)\}\}` is (.*?) from the result of step (\d+)", prose):
            choices = [{pick[1]: choice} for choice in re.findall(CHOICES[pick[2]], results[int(pick[3])])]
        for choice in choices:
            known = values | worded | choice
            fill = lambda words, known=known: re.sub(r"\{\{(\w+)\}\}", lambda name: known.get(name[1], name[0]), words)
            result = printed((yield call_for(fill(prose), block and fill(block), text)))
            if found:
                values[found[1]] = result.strip()
            else:
                results[number] = results.get(number, "") + result + "\n"


def next_move(page, results):
    """The call that comes after these results, or else the answer."""
    following = follow(page)
    try:
        call = next(following)
        for result in results:
            call = following.send(result)
    except StopIteration as end:
        return end.value or "Done."
    return call


def carry_out(call, session):
    event = {"hook_event_name": "pre_tool_call", "tool_name": call["tool"], "tool_input": call["args"]}
    event |= {"session_id": session, "cwd": os.getcwd(), "extra": {}}
    if stop := subprocess.check_output(["continuum", "hook"], input=json.dumps(event), text=True).strip():
        sys.exit(f"{call} was stopped: {stop}")
    if call["tool"] == "terminal":
        ran = subprocess.run(["bash", "-c", call["args"]["command"]], capture_output=True, text=True, check=False)
        return ran.stdout + ran.stderr
    file = Path(call["args"]["path"]).expanduser()
    if call["tool"] == "write_file":
        file.write_text(call["args"]["content"])
        return ""
    return file.read_text()


def main():
    skill, results = Path(sys.argv[1]), []
    page = skill.read_text().replace("${HERMES_SKILL_DIR}", str(skill.parent))
    while isinstance(move := next_move(page, results), dict):
        results.append(json.dumps({"output": carry_out(move, sys.argv[2])}))
    print(move)


if __name__ == "__main__":
    main()
