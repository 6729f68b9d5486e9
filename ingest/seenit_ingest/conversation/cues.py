"""The phrases by which people propose, confirm and reject a fix. They match text from `prose.spelled_out`."""

import re


class Cue:
    """Phrases with one meaning. `unless` is what cancels a phrase when it stands earlier in the same clause."""

    def __init__(self, *phrases: str, unless: str | None = None) -> None:
        # "~" stands for up to three words of the same clause.
        either = "|".join(phrases).replace(" ~ ", r" (?:\w\S* ){0,3}")
        self._phrase = re.compile(rf" (?:{either})(?= )")
        self._cancelled = re.compile(rf" (?:{unless}) (?:(?!but |and |so )\w\S* ){{0,7}}$") if unless else None

    def last_in(self, words: str) -> int:
        """Where the last phrase that stands ends, or 0."""
        return max((found.end() for found in self._phrase.finditer(words) if self._stands(found)), default=0)

    def found_in(self, words: str) -> bool:
        return any(self._stands(found) for found in self._phrase.finditer(words))

    def _stands(self, found: re.Match[str]) -> bool:
        if not self._cancelled:
            return True
        words, start = found.string, found.start()
        return not self._cancelled.search(words, max(0, start - 80), start + 1) and not _ASKS.match(words, found.end())


_ASKS = re.compile(r"(?: \w\S*){0,10} \?")
_UNREAL = (
    r"not|never|nothing|none|neither|no|if|whether|unless|until|once|hope|hoping|hopefully|will|would|could|might|may"
    r"|should|can|how|why|thought|wish|see|sure|maybe|perhaps|probably|before|assuming"
)
_TROUBLE = r"(?:problems?|issues?|errors?|bug|crash|mistake|failure|warnings?)"
_WELL = r"(?:fine|well|great|perfect(?:ly)?|ok|okay|correctly|properly|nicely|beautifully|smoothly|flawlessly|cleanly)"
_RUNS = r"(?:work|compil|build|built|link|install|load|run|ran)(?:e|s|es|ed|ing|ning)?"

# "That did the trick", "it compiles now", "the error is gone"
SUCCESS = Cue(
    rf"(?:fix(?:ed|es)|(?:re)?solve[ds]|cure[ds]) (?:it|this|that|things|everything|(?:the|my|our|all) ~ {_TROUBLE})",
    rf"{_TROUBLE} (?:is |was |are |has been |seems |seems to be )?(?:now )?(?:solved|resolved|fixed|gone)",
    rf"{_TROUBLE} (?:\w+ )?(?:went away|goes away|gone away|disappear(?:ed|s)|vanished)",
    r"(?<=[.!,:] )(?:solved|resolved|fixed|success|bingo|worked|works)(?= [.!,:]| now| by| thanks)",
    r"(?:did|does|done) the (?:trick|job)|that (?:did|was) it|like a (?:charm|champ|treat|dream)|spot on",
    r"(?:that|this|it) (?:was|is) (?:indeed |exactly )?the (?:problem|issue|cause|culprit|solution|fix|answer|trick)",
    r"(?:exactly|just) what i (?:needed|need|wanted|was looking for)",
    r"(?:got|get|have|made) (?:it|this|things|everything) (?:all )?(?:working|running|to work|to compile|work|sorted)",
    rf"{_RUNS} (?:just )?(?:{_WELL} )?(?:for me )?(?:now|again(?<!run again)(?<!install again)(?<!build again))",
    rf"now ~ (?:work(?:s|ing)|compiles|builds|links|installs|loads|runs|{_RUNS} {_WELL})",
    r"(?:all|everything) (?:is |was |seems |went )?(?:now )?(?:well|good|fine|ok)(?= [.!,]| now| again)",
    r"i (?:can now|am now able to|was finally able to|finally managed to)|now i (?:can|am able to)(?! not)",
    r"(?:i|we) (?:have )?(?:just |finally )?(?:solved|resolved|fixed)|(?:can )?confirm (?:that )?~ (?:fix\w*|works)",
    r"managed to (?:fix|solve|resolve|get (?:it|this|around))|(?:was|am) able to (?:fix|solve|resolve)",
    unless=_UNREAL,
)
# "It works fine" also opens many a complaint, so it counts only in a reply that has none.
WORKS = Cue(
    r"(?:that|this|it|which|both|everything|all|suggestion|solution|fix|patch|workaround|approach|advice|tip)"
    r" (?:\w+ly |all |also |indeed |does |did |is |seems to |seems to be |appears to )?work(?:s|ed|ing)?(?! (?:on|in) )",
    rf"{_RUNS} (?:just |very |really |perfectly )?(?:{_WELL}|successfully|as expected|without (?:any |a )?{_TROUBLE})",
    r"successfully (?:compiled|built|installed)|(?:that|this|it|tips?|hints?) helped|(?:was|am) able to",
    unless=_UNREAL,
)
# "I found the problem", "it turned out to be", "my mistake"
FOUND = Cue(
    rf"(?:found|located|identified|discovered|spotted) (?:the|my|a|an) (?:\w+ )?(?:{_TROUBLE}(?<!a bug)(?<!a problem)"
    r"(?<!an error)(?<!an issue)|cause|culprit|reason|solution|answer|fix|workaround|way)|found it",
    r"figured (?:it |this |that )?out|(?:sorted|worked) (?:it|this) out|tracked (?:it|this) down|turn(?:s|ed) out",
    rf"(?:the|my) (?:\w+ )?(?:{_TROUBLE}|culprit|cause|solution|fix|trick) was",
    r"my (?:own )?(?:bad|mistake|fault)|never ?mind|nvm|answer(?:ing)? my own|false alarm|sorry for the noise|silly me",
    r"for (?:the record|posterity|future reference)|in case (?:anyone|someone|anybody|somebody|others)|ended up",
    r"(?:indeed|yes|right|ah|oh) , (?:it was|i had|i was|i forgot)|i (?:had )?(?:forgot|forgotten|overlooked) to(?! (?:mention|say|attach))",
    unless=_UNREAL,
)
# "That didn't help", "I still get the same error"
FAILURE = Cue(
    r"not (?:seem to |appear to |really |quite )?(?:work(?:ing)?|help|fix|solve|resolve|change anything|compile|build)",
    r"still (?:\w+ )?(?:not|no|fail\w*|get\w*|got|hav(?:e|ing)|has|see\w*|crash\w*|hang\w*|segfault\w*|there|stuck"
    rf"|broken|unable|happen\w*|occur\w*|give\w*|complain\w*|present|the same|{_TROUBLE})",
    rf"same (?:\w+ )?(?:{_TROUBLE}|results?|thing|message|behaviou?r)|{_TROUBLE} (?:\w+ )?(?:persists?|remains?)",
    r"no (?:luck|avail|success|change|difference|effect|joy)|without (?:success|luck)|not make (?:a|any) difference",
    r"(?:spoke|spoken) too soon|already (?:tried|did|done)|tried (?:that|this) already|nothing (?:changed|helped|works)",
)
# "Now I get another error"
PROGRESS = Cue(
    rf"(?:another|different|new|next|second) (?:\w+ )?{_TROUBLE}|now ,? ?(?:i|it|we) (?:am )?(?:get|got|fail|have|say)\w*",
    r"(?:get|gets|got|getting|goes|went) (?:\w+ ){0,2}(?:further|farther|past)|(?:step|bit|little) (?:further|closer)",
    r"(?:some|making|made) progress|(?:but|however ,?) now",
)
THANKS = Cue(r"thanks?(?! (?:you )?in advance)|thx|ty|appreciated?|awesome|perfect|excellent|brilliant|great")
# "I'll try that tomorrow"
WILL_TRY = Cue(r"(?:will|going to|let me|gonna) (?:\w+ )?(?:try|test|check|look|give|have a look|take a look|report)")
# "Fixed in r4049", "I've pushed a fix"
COMMITTED = Cue(
    r"(?:fixed|resolved|corrected|addressed|implemented) (?:\w+ )?(?:in|on|by|with|as of) ~ (?:svn|git|cvs|trunk|master"
    r"|main|head|r-devel|r-patched|rev\w*|commit|pr|pull|branch|version|release|upstream|next|latest|[rv]?\d\S*"
    r"|[0-9a-f]{7,40}|\S+/\S+)",
    r"(?:should be|is|are|was|has been|have been|been all) (?:now |already )?fixed|now fixed|fixed now|just fixed",
    r"(?:i|we) (?:have )?(?:just |now |already )?(?:committed|commited|pushed|merged|checked in|landed|fixed)",
    r"(?<=[.!,:] )(?:committed|commited|applied|merged|pushed|fixed)(?= [.!,:]| in| to| as| thanks| now| it)",
    r"(?:fix|patch|change) (?:\w+ ){0,2}(?:committed|commited|pushed|merged|landed|checked in)",
    r"(?:committed|pushed|uploaded|merged) (?:a|the) (?:\w+ )?(?:fix|patch)",
    r"(?:r|rev |revision |commit )\d\S* (?:\w+ ){0,2}fix(?:es)?",
    unless=r"not|never|if|whether|unless|until|once|when|hope|will|would|could|might|may|can|thought|needs?|think",
)
# "The fix is to ...", "as a workaround"
REMEDY = Cue(
    r"(?:the|a|one|my|simple|quick|easy|easiest|simplest|best) (?:\w+ )?(?:fix|solution|trick|way) (?:is|was|would be)",
    r"work-?arounds?|work(?:ed)? around|to (?:fix|solve|resolve|avoid) (?:it|this|that|the)|(?:fix|solution) :",
    r"(?:fix|fixes|fixed|solves?|solved|resolves?|resolved) (?:it|this|that|the|your|by)|do the (?:trick|job)",
    r"should (?:then )?(?:work|do|fix|help|solve)|(?:attached|following|this) patch|patch (?:is )?(?:attached|below)",
    unless=r"not|no|any|how|cannot",
)
_VERBS = (
    r"use|add|set|remove|delete|install|re-?install|upgrade|update|downgrade|replace|change|switch|pass|put|run|call"
    r"|link|build|rebuild|compile|recompile|disable|enable|define|include|export|edit|move|rename|copy|drop|comment"
    r"|specify|apply|revert|load|unset|create|make sure|ensure|download|turn|wrap|declare|cast|stick|do not use"
)
# "Try -fPIC", "you need to install the headers"
ADVICE = Cue(
    rf"(?:(?<=[.!?,:;] )|(?:just|simply|please|so|then|or) )(?:{_VERBS}|try)",
    r"you (?:\w+ly |will |would |may |might |just |also |do )*(?:need|have to|must|should|want|could|can(?! not))",
    rf"(?:can|could|did|have) you (?:please )?(?:try|tried)|why not|(?:how|what) about|(?:need|needs|have) to (?:{_VERBS})",
    r"i (?:would )?(?:suggest|recommend|advise)|i would (?:use|try|start)|(?:suggestion|advice) (?:is|would)|instead",
    r"(?:needs?|has|have) to be|should (?:be|read|use)|must be|(?:is|are) (?:required|needed)|what you (?:want|need)\w*",
)
# "The problem is that ...", "you forgot to"
CAUSE = Cue(
    rf"(?:the|your) (?:\w+ )?(?:{_TROUBLE}|reason|cause|culprit) (?:here )?(?:is|was|seems|comes|could|might|may)",
    r"(?:caused by|due to|because|(?:this|that|which|it) means)|(?:is|are) missing|you (?:forgot|have not|did not link)",
    r"(?:looks|sounds|seems) like (?:you|your|a|the)|(?:i suspect|my guess)|too old|not (?:compatible|supported)",
)
# "Please post the full log", "which version?"
REQUEST = Cue(
    r"(?:please|you|to) (?:\w+ )?(?:post|send|share|provide|attach|show|paste|tell|give us|supply|file|report)",
    r"(?:what|which) (?:\w+ )?(?:version|os|compiler|platform)|output of|reproducible|test ?case|more (?:details|info\w*)",
    r"sessioninfo|wrong (?:list|place|forum)|posting guide",
)
# "Same problem here", "any news?"
ME_TOO = Cue(
    rf"(?:i|we) (?:\w+ ){{0,2}}(?:have|having|get|getting|got|see|seeing|hit|experiencing|facing) ~ (?:same|similar) ~ {_TROUBLE}",
    rf"same (?:{_TROUBLE} )?here|me too|any (?:news|updates?|progress|luck)|did you (?:ever )?(?:find|solve|manage)|bump",
)
# "It works for me"
CANNOT_REPRODUCE = Cue(
    rf"{_RUNS} (?:just )?(?:{_WELL} )?(?:for me|here|on my)|(?:not|unable to|not able to) (?:reproduce|replicate|repro)",
    r"not (?:have|see|get) (?:this|that|the|any) (?:problem|error|issue)",
)
# "This bug has been migrated to GitLab", "closing for lack of activity"
HOUSEKEEPING = Cue(
    r"(?:migrated|moved|transferred) (?:\w+ ){0,3}to \S*\s?\S*(?:gitlab|github|jira|tracker)\S*|gitlab migration",
    r"(?:bulk|mass|automatic\w*)[ -](?:clos|chang|updat|mov|edit|mark)\w+|lack of (?:activity|response)|inactivity",
    r"marked as a duplicate|not received (?:a reply|the requested|any)|end[ -]of[ -]life|(?:as|is) stale",
    r"no longer (?:be )?(?:tracking|using|accepting)|topic was automatically|please (?:feel free to )?re-?open",
)
# "I spoke too soon"
RETRACTION = Cue(rf"too soon|too early|take (?:that|it) back|{_TROUBLE} (?:is|came|has come) back|(?:is|was) not fixed")
# "The build hangs", "I get a wrong result"
COMPLAINT = Cue(
    r"(?:fail|crash|hang|segfault|freez|abort|stall|miscompil|corrupt|leak|throw)\w*|wrong(?:ly)?|incorrect(?:ly)?|broken",
    r"breaks|unable to|undefined|missing|unexpected(?:ly)?|errors?|exception|(?:does|do|did|ca|can|could|wo) not(?! know)",
)
