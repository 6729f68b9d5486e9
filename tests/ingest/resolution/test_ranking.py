from conversations import ADVICE, QUESTION
from seenit_ingest.conversation import turns_of
from seenit_ingest.messages import Message
from seenit_ingest.parts import split
from seenit_ingest.problems import cases_of
from seenit_ingest.resolution.features import features_of
from seenit_ingest.resolution.ranking import weights
from seenit_ingest.resolution.verdicts import verdicts_of


def test_the_weights_were_fitted_to_the_present_features():
    messages = [Message(key=text, author=author, text=text) for author, text in (QUESTION, ADVICE, ("Ada", "Thanks."))]
    case = cases_of(turns_of(messages, [split(message.text) for message in messages]))[0]
    assert set().union(*features_of(case, verdicts_of(case)).values()) == set(weights())
