"""A seat's events, read back from its history arrays as docs/history.md describes them."""

from johnville.engine.internville.scenario import first_letter


def rows_in(layout, observations):
    """The rows of events in a run of observations, each as its kind and its values."""
    events = (layout.named(observation).events for observation in observations)
    return [(int(x.kind), x.values.tolist()) for page in events for x in page if x.kind]


def rebuilt(game, scenario, layout, observations):
    head = layout.named(observations[0]).head
    rows = iter(rows_in(layout, observations))
    events, read = [], {"john": _john, "internville": _internville}[game]
    for kind, values in rows:
        events.append(read(kind, values, rows, events, scenario, int(head.seat), int(head.players)))
    return events


def _seats(byte):
    return [seat for seat in range(8) if byte % 256 >> seat & 1]


def _john(kind, values, rest, earlier, scenario, me, players):
    a, b, c, d, e, f, g, *_ = values
    names = [obsession.name for obsession in scenario.obsessions]

    def skills(numbers):
        return [scenario.skills[number] for number in numbers if number != -1]

    def lead(slot, obsession, step, *_):
        return {"slot": slot, "obsession": names[obsession], "step": step}

    match kind:
        case 1:
            own = {"level": c, "obsession": names[d], "skills": skills([e, f, g])}
            is_hidden = (c, d, e, f, g) == (-1,) * 5
            return {"event": "sheet", "seat": a, "willpower": b} | ({} if is_hidden else own)
        case 3:
            return {"event": "control", "winner": a, "bids": values[1 : 1 + players]}
        case 4:
            roll = {"seat": a, "skill": scenario.skills[b], "spend": d, "die": e, "success": f}
            return {"event": "roll", **roll} | ({} if c == -1 else {"skilled": c})
        case 5:
            assert a == -1
            return {"event": "fulfilled", "obsession": names[b], "holders": [me]}
        case 8:
            return {"event": "lull", "die": a, "nap": b}
        case 9:
            sheets = [next(rest)[1] for _ in range(players)]
            return {
                "event": "end",
                "reason": ("spent", "death", "time")[a],
                "winners": _seats(b),
                "points": [100 * x[1] + x[2] for x in sheets],
                "obsessions": [names[x[3]] for x in sheets],
                "skills": [skills(x[4:7]) for x in sheets],
            }
        case 10 | 17:
            leads = [lead(*next(rest)[1]) for _ in range(4 if kind == 10 else 0)]
            return {"event": "scene", "place": scenario.places[a % 256], "leads": leads}
        case 11:
            return {"event": "lead", **lead(*values)}
        case 12 if b == -1:
            return {"event": "move_on", "seat": a}
        case 12:
            return {"event": "follow", "seat": a, **lead(b, c, d)}
        case 13:
            return {"event": "step", "obsession": names[a], "step": b, "success": c}
        case 15:
            return {"event": "wound", "wounds": a}
        case 18:
            text = scenario.obsessions[b // 3].steps[b % 3].text
            return {"event": "attempt", "seat": a, "text": text}
        case 19:
            return {"event": "challenge", "seat": a}
    return {"event": {2: "wake", 6: "hurt", 7: "knocked_out", 14: "scrape"}[kind]}


def _internville(kind, values, rest, earlier, scenario, me, players):
    a, b, c, d, e, f, g, *_ = values
    abilities, sheets = scenario.abilities, [x for x in earlier if x["event"] == "sheet"]
    match kind:
        case 1:
            sheet = {
                "event": "sheet",
                "seat": a,
                "name": scenario.intern_name(d % 256, len(sheets)),
            }
            for key, ability, letter in ("passion", b, e), ("talent", c, f):
                if ability == -1:
                    sheet[f"{key}_letter"] = first_letter(abilities[letter])
                else:
                    sheet[key] = abilities[ability]
            return sheet
        case 2:
            return {"event": "encounter", "number": a}
        case 3:
            bids = [None if bid == -1 else bid for bid in values[1 : 1 + players]]
            return {"event": "initiative", "first": a, "bids": bids}
        case 5:
            secret = ("passion", "talent")[b]
            return {"event": "reveal", "seat": a, "secret": secret, "ability": abilities[c]}
        case 6:
            return {"event": "die", "seat": a, "die": b, "total": c}
        case 7:
            outcome = ("extra_hard", "fail", "learn", "success")[g]
            roll = {"die": c, "penalty": d, "adjust": e, "total": f, "outcome": outcome}
            return {"event": "job", "seat": a, "ability": abilities[b], **roll}
        case 8:
            named = {"choice": ("tick", "weakness", "strike")[b], "ability": abilities[c]}
            return {"event": "setback", "seat": a, **named, "strikes": d}
        case 10:
            return {"event": "result", "encounter": a, "result": ("lost", "avoided", "overcome")[b]}
        case 11:
            rosters, whole = [iter(next(rest)[1]) for _ in range(players)], []
            for sheet in sheets:
                passion, talent = divmod(next(rosters[sheet["seat"]]) % 256, 16)
                secrets = {"passion": abilities[passion], "talent": abilities[talent]}
                whole.append({key: sheet[key] for key in ("event", "seat", "name")} | secrets)
            reason = ("finished", "all_out", "called")[a]
            return {"event": "end", "reason": reason, "standing": _seats(b), "sheets": whole}
        case 12:
            return {"event": "declare", "seat": a, "encounter": b, "slot": c}
        case 13:
            return {"event": "surprise", "encounter": a}
    return {"event": {4: "hang_back", 9: "out"}[kind], "seat": a}
