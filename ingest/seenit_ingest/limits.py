"""Bounds on input, each well above what users bring."""

MEGABYTE = 1024 * 1024

DOCUMENT_BYTES = 256 * MEGABYTE  # A file that is read whole. An mbox or JSON Lines file is read in pieces.
MESSAGE_BYTES = 32 * MEGABYTE
PASTE_BYTES = 256 * MEGABYTE
TOOLCHAIN_CHARACTERS = 100_000  # How much of each end of a log is searched for tools.
TOOLCHAIN_SIGHTINGS = 100  # How often one word is followed up in one text.
COMMAND_CHARACTERS = 2_000
DATE_CHARACTERS = 200
QUOTE_DEPTH = 32  # Quotes nested deeper than this are marked as this deep.
NOTE_CHARS = MEGABYTE
DOWNLOAD_BYTES = 4096 * MEGABYTE  # An archive file, which goes to disk.
REPLY_BYTES = 64 * MEGABYTE  # A page or an API's reply, which is held in memory.
DOWNLOAD_SECONDS = 3600
SILENCE_SECONDS = 60  # How long a server may send nothing.
WAIT_SECONDS = 300  # The longest Retry-After or Crawl-delay that is waited for.
REQUEST_ATTEMPTS = 5
FAILURES_IN_A_ROW = 5  # After this many addresses fail with server errors, the whole site is taken to be down.
REDIRECTS = 8
EXPANSION_RATIO = 200  # Past DOCUMENT_BYTES, how many times its size a compressed file or bundle may grow.
COMPRESSION_LAYERS = 3
BUNDLE_DEPTH = 3  # Bundles inside bundles.
BUNDLE_FILES = 1_000_000
MAIL_PARENTS = 100  # Of a longer References header, the first and the nearest are kept.
DIAGNOSTICS = 20  # Reported for one log or message.
DIAGNOSTIC_CHARACTERS = 1_500
DIAGNOSTIC_SUBJECTS = 40
LINE_CHARACTERS = 2_000  # Of a longer line, the rules see both ends.
BLOCK_CHARACTERS = MEGABYTE  # A log is scanned in blocks of this size.
CUE_SIGHTINGS = 150  # How often one cue is followed up from each end of a block.
FINDINGS = 5_000  # Kept from each end of a log, before repeats are folded.
LOG_SAMPLE_CHARACTERS = 2 * MEGABYTE  # How much of each end of a streamed log is kept for the toolchain.
