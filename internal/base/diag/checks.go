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
)

// Checks lists every check, in the order of docs/warnings.md. A test holds the two together.
var Checks []*Check

func check(name string, level Level, traits Trait) *Check {
	c := &Check{name, level, traits}
	Checks = append(Checks, c)
	return c
}

// Rows that may not be data.
var (
	SecondHeader = check("second-header", Warning, Acceptable|Cause)
	TotalRow     = check("total-row", Warning, Acceptable|Cause)
	NoteRow      = check("note-row", Warning, Acceptable|Cause)
	RepeatedRows = check("repeated-rows", Warning, Acceptable|Cause)
)

// Lines that are left out, and may be data.
var (
	SkippedRow      = check("skipped-row", Warning, Acceptable|Cause)
	RowsAboveHeader = check("rows-above-header", Warning, Acceptable|Cause)
	BlankLines      = check("blank-lines", Warning, Acceptable|Cause)
)

// Cells that may mean something else.
var (
	EmptyMarker     = check("empty-marker", Warning, Acceptable)
	NoAnswerCode    = check("no-answer-code", Warning, Acceptable)
	MissingSpelling = check("missing-spelling", Warning, Acceptable)
	MissingPlace    = check("missing-place", Warning, Acceptable)
	BlankMembers    = check("blank-members", Warning, Acceptable)
	CaseOfIDs       = check("case-of-ids", Warning, Acceptable)
	LookAlike       = check("look-alike", Warning, Acceptable)
	DamagedText     = check("damaged-text", Warning, Acceptable)
	SeveralAnswers  = check("several-answers", Warning, Acceptable)
	UnmatchedKey    = check("unmatched-key", Warning, Acceptable)
	TickBox         = check("tick-box", Warning, Acceptable)
)

// Definitions that may say something else.
var (
	UnseenText       = check("unseen-text", Warning, Acceptable)
	ComparedMissing  = check("compared-missing", Warning, Acceptable)
	NumbersAsText    = check("numbers-as-text", Warning, Acceptable)
	ColumnAsNumber   = check("column-as-number", Warning, Acceptable|Cause)
	DateArithmetic   = check("date-arithmetic", Warning, Acceptable|Cause)
	UnevenRows       = check("uneven-rows", Warning, Acceptable)
	UnevenSteps      = check("uneven-steps", Warning, Acceptable)
	UnevenCycle      = check("uneven-cycle", Warning, Acceptable)
	RepeatedDivisor  = check("repeated-divisor", Warning, Acceptable)
	UnscaledPercent  = check("unscaled-percent", Warning, Acceptable)
	TiedTop          = check("tied-top", Warning, Acceptable)
	MixedUnits       = check("mixed-units", Warning, Acceptable)
	MixedWeights     = check("mixed-weights", Warning, Acceptable)
	ZeroDivisor      = check("zero-divisor", Warning, Acceptable)
	ZeroDenominator  = check("zero-denominator", Remark, Acceptable)
	DroppedMember    = check("dropped-member", Warning, Acceptable)
	SuppressedMember = check("suppressed-member", Warning, Acceptable)
	FewValues        = check("few-values", Warning, Acceptable)
	ThinDifference   = check("thin-difference", Warning, Acceptable)
	NoSpread         = check("no-spread", Remark, Acceptable)
	RoundedRelease   = check("rounded-release", Warning, Acceptable)
	PartialClaim     = check("partial-claim", Remark, Acceptable)
	FewDecimals      = check("few-decimals", Remark, Acceptable)
	ManyDecimals     = check("many-decimals", Remark, Acceptable)
)

// Charts.
var (
	UnorderedLine    = check("unordered-line", Warning, Acceptable)
	AlphabeticalLine = check("alphabetical-line", Remark, Acceptable)
	FewShapes        = check("few-shapes", Remark, Acceptable)
	DrawnAsBars      = check("drawn-as-bars", Remark, Acceptable)
	CrowdedChart     = check("crowded-chart", Remark, Acceptable)
)

// Prose and labels.
var (
	BrokenReference     = check("broken-reference", Warning, Acceptable|Lenient)
	TypedNumber         = check("typed-number", Warning, Acceptable)
	WrongUnit           = check("wrong-unit", Warning, Acceptable|Lenient)
	UnsignedValue       = check("unsigned-value", Warning, Acceptable)
	LostMarkup          = check("lost-markup", Warning, Acceptable|Lenient)
	ForeignMarkup       = check("foreign-markup", Warning, Acceptable|Lenient)
	TypedMarkup         = check("typed-markup", Remark, Acceptable)
	NoPage              = check("no-page", Warning, Acceptable)
	DeadLink            = check("dead-link", Warning, Acceptable|Lenient)
	UnreadFile          = check("unread-file", Warning, Acceptable|Lenient)
	UnusedLabel         = check("unused-label", Warning, Acceptable)
	UnusedInterface     = check("unused-interface-text", Warning, 0)
	NewInterface        = check("new-interface-text", Remark, 0)
	TranslationGap      = check("translation-gap", Warning, 0)
	UntranslatedMembers = check("untranslated-members", Remark, 0)
	UnknownLanguage     = check("unknown-language", Warning, Acceptable)
	QuotedDraft         = check("quoted-draft", Warning, 0)
)

// Releases.
var (
	NoPublish         = check("no-publish", Warning, 0)
	PersonalColumn    = check("personal-column", Warning, Acceptable)
	EarlierRows       = check("earlier-rows", Warning, Acceptable)
	NoSecret          = check("no-secret", Remark, 0)
	UnreadData        = check("unread-data", Warning, Lenient)
	NoErratum         = check("no-erratum", Warning, 0)
	EarlierVersion    = check("earlier-version", Warning, 0)
	EarlierDate       = check("earlier-date", Warning, 0)
	UnreleasedEdition = check("unreleased-edition", Warning, 0)
	CorrectedQuote    = check("corrected-quote", Warning, Acceptable)
	CorrectedSince    = check("corrected-since", Remark, 0)
	Placeholder       = check("placeholder", Warning, Acceptable)
	PersonAsText      = check("person-as-text", Remark, 0)
	ExampleAddress    = check("example-address", Remark, Acceptable)
	UnportableName    = check("unportable-name", Warning, Acceptable|Lenient)
	HugeBundle        = check("huge-bundle", Warning, Acceptable)
	LargeBundle       = check("large-bundle", Remark, Acceptable)
	LostRelease       = check("lost-release", Warning, Cause)
	SignatureBehind   = check("signature-behind", Warning, 0)
	UnfinishedRemoval = check("unfinished-removal", Warning, 0)
	UnusedAccept      = check("unused-accept", Remark, 0)
)

// The robots commands.
var (
	RobotsLine     = check("robots-line", Warning, 0)
	RobotsQuestion = check("robots-question", Warning, 0)
	SurveyDomains  = check("survey-domains", Warning, 0)
)
