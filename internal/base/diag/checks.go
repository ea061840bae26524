package diag

// A Check is one kind of warning or remark. Authors write its name into
// report.toml, so a name never changes.
type Check struct {
	Name   string
	Level  Level
	Traits Trait
}

// A Trait is a way in which a check's findings are treated.
type Trait int

// The traits.
const (
	// Acceptable findings may be right as they are, so accept can dismiss them.
	Acceptable Trait = 1 << iota
	// Cause findings are printed first, since errors may follow from them.
	Cause
	// Lenient findings are remarks on a site without a draft. Such a site may
	// be older than the check, and has nothing left that could be sealed.
	Lenient
	// Recurring findings are often the same for many columns or figures. Those that
	// differ only in that are shown as one, and accepted at once; see Any.
	Recurring
)

// Checks lists every check, in the order of docs/reference/warnings.md. A test compares the two.
var Checks []*Check

func check(name string, level Level, traits Trait) *Check {
	c := &Check{name, level, traits}
	Checks = append(Checks, c)
	return c
}

func warning(name string, traits Trait) *Check { return check(name, Warning, traits) }
func remark(name string, traits Trait) *Check  { return check(name, Remark, traits) }

// Rows that may not be data.
var (
	SecondHeader = warning("second-header", Acceptable|Cause)
	TotalRow     = warning("total-row", Acceptable|Cause)
	PartRow      = warning("part-row", Acceptable|Cause)
	MixedPeriods = warning("mixed-periods", Acceptable|Cause)
	NoteRow      = warning("note-row", Acceptable|Cause)
	RepeatedRows = warning("repeated-rows", Acceptable|Cause)
)

// Lines that are left out, and may be data.
var (
	SkippedRow      = warning("skipped-row", Acceptable|Cause)
	RowsAboveHeader = warning("rows-above-header", Acceptable|Cause)
	BlankLines      = warning("blank-lines", Acceptable|Cause)
)

// Cells that may mean something else.
var (
	EmptyMarker     = warning("empty-marker", Acceptable|Recurring)
	NoAnswerCode    = warning("no-answer-code", Acceptable|Recurring)
	MissingCode     = warning("missing-code", Acceptable|Recurring)
	UnusedWeight    = warning("unused-weight", Acceptable)
	MissingSpelling = warning("missing-spelling", Acceptable|Recurring)
	MissingPlace    = warning("missing-place", Acceptable)
	EmptyColumn     = warning("empty-column", Acceptable|Recurring)
	BlankMembers    = warning("blank-members", Acceptable|Recurring)
	CaseOfIDs       = warning("case-of-ids", Acceptable)
	LookAlike       = warning("look-alike", Acceptable|Recurring)
	DamagedText     = warning("damaged-text", Acceptable)
	BandAsDate      = warning("band-as-date", Acceptable)
	OtherCalendar   = warning("other-calendar", Acceptable|Cause)
	LateCentury     = warning("late-century", Acceptable|Cause)
	SeveralAnswers  = warning("several-answers", Acceptable|Recurring)
	UnmatchedKey    = warning("unmatched-key", Acceptable)
	TickBox         = warning("tick-box", Acceptable|Recurring)
)

// Definitions that may say something else.
var (
	UnseenText       = warning("unseen-text", Acceptable|Recurring)
	ComparedMissing  = warning("compared-missing", Acceptable)
	NumbersAsText    = warning("numbers-as-text", Acceptable)
	ColumnAsNumber   = warning("column-as-number", Acceptable|Cause)
	DateArithmetic   = warning("date-arithmetic", Acceptable|Cause)
	UnevenRows       = warning("uneven-rows", Acceptable)
	UnevenSteps      = warning("uneven-steps", Acceptable)
	UnevenCycle      = warning("uneven-cycle", Acceptable)
	RepeatedDivisor  = warning("repeated-divisor", Acceptable)
	WrongPopulation  = warning("wrong-population", Acceptable)
	UnscaledPercent  = warning("unscaled-percent", Acceptable)
	TiedTop          = warning("tied-top", Acceptable)
	MixedUnits       = warning("mixed-units", Acceptable)
	MixedWeights     = warning("mixed-weights", Acceptable)
	ZeroDivisor      = warning("zero-divisor", Acceptable)
	ZeroDenominator  = remark("zero-denominator", Acceptable|Recurring)
	DroppedMember    = warning("dropped-member", Acceptable)
	SuppressedMember = warning("suppressed-member", Acceptable|Recurring)
	FewValues        = warning("few-values", Acceptable|Recurring)
	ThinDifference   = warning("thin-difference", Acceptable|Recurring)
	ThinLetters      = warning("thin-letters", Acceptable|Recurring)
	ThinTable        = warning("thin-table", Acceptable|Recurring)
	Overdispersed    = warning("overdispersed", Acceptable)
	NoSpread         = remark("no-spread", Acceptable|Recurring)
	RoundedRelease   = warning("rounded-release", Acceptable)
	PartialClaim     = remark("partial-claim", Acceptable)
	FewDecimals      = remark("few-decimals", Acceptable|Recurring)
	ManyDecimals     = remark("many-decimals", Acceptable|Recurring)
)

// Charts.
var (
	UnorderedLine    = warning("unordered-line", Acceptable)
	AlphabeticalLine = remark("alphabetical-line", Acceptable)
	FewShapes        = remark("few-shapes", Acceptable)
	DrawnAsBars      = remark("drawn-as-bars", Acceptable|Recurring)
	CrowdedChart     = remark("crowded-chart", Acceptable|Recurring)
	EmptyChart       = remark("empty-chart", Acceptable)
)

// Prose and labels.
var (
	BrokenReference     = warning("broken-reference", Acceptable|Lenient)
	TypedNumber         = warning("typed-number", Acceptable)
	WrongUnit           = warning("wrong-unit", Acceptable|Lenient)
	UnsignedValue       = warning("unsigned-value", Acceptable)
	LostMarkup          = warning("lost-markup", Acceptable|Lenient)
	ForeignMarkup       = warning("foreign-markup", Acceptable|Lenient)
	TypedMarkup         = remark("typed-markup", Acceptable)
	NoPage              = warning("no-page", Acceptable)
	DeadLink            = warning("dead-link", Acceptable|Lenient)
	UnreadFile          = warning("unread-file", Acceptable|Lenient)
	UnusedLabel         = warning("unused-label", Acceptable)
	UnusedInterface     = warning("unused-interface-text", Lenient)
	OutdatedInterface   = warning("interface-gap", Lenient)
	TranslationGap      = warning("translation-gap", 0)
	UntranslatedMembers = remark("untranslated-members", 0)
	UnknownLanguage     = warning("unknown-language", Acceptable)
	QuotedDraft         = warning("quoted-draft", 0)
)

// Releases.
var (
	NoPublish         = warning("no-publish", 0)
	PersonalColumn    = warning("personal-column", Acceptable)
	EarlierRows       = warning("earlier-rows", Acceptable)
	ReleasedCount     = warning("released-count", Acceptable)
	SmallChange       = warning("small-change", Acceptable)
	NoSecret          = remark("no-secret", 0)
	UnreadData        = warning("unread-data", Lenient)
	NoErratum         = warning("no-erratum", 0)
	EarlierVersion    = warning("earlier-version", 0)
	EarlierDate       = warning("earlier-date", 0)
	FutureDate        = warning("future-date", Acceptable)
	UnreleasedEdition = warning("unreleased-edition", 0)
	CorrectedQuote    = warning("corrected-quote", Acceptable)
	CorrectedSince    = remark("corrected-since", 0)
	Placeholder       = warning("placeholder", Acceptable)
	PersonAsText      = remark("person-as-text", 0)
	ExampleAddress    = remark("example-address", Acceptable)
	UnportableName    = warning("unportable-name", Acceptable|Lenient)
	HugeBundle        = warning("huge-bundle", Acceptable)
	LargeBundle       = remark("large-bundle", Acceptable)
	LostRelease       = warning("lost-release", Cause)
	SignatureBehind   = warning("signature-behind", 0)
	UnfinishedRemoval = warning("unfinished-removal", 0)
	UnusedAccept      = remark("unused-accept", 0)
)

// The robots commands.
var (
	RobotsLine     = warning("robots-line", 0)
	RobotsQuestion = warning("robots-question", 0)
	SurveyDomains  = warning("survey-domains", 0)
)
