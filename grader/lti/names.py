"""The names that the LTI specifications give to claims, scopes and messages."""

SPEC = "https://purl.imsglobal.org/spec"
CORE = f"{SPEC}/lti/claim"
DEEP_LINKING = f"{SPEC}/lti-dl/claim"
TOOL_CONFIGURATION = f"{SPEC}/lti-tool-configuration"
COURSE_ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"

VERSION = "1.3.0"
RESOURCE_LINK_REQUEST = "LtiResourceLinkRequest"
DEEP_LINKING_REQUEST = "LtiDeepLinkingRequest"

SCORE_SCOPE = f"{SPEC}/lti-ags/scope/score"
LINE_ITEM_SCOPE = f"{SPEC}/lti-ags/scope/lineitem"
MEMBERS_SCOPE = f"{SPEC}/lti-nrps/scope/contextmembership.readonly"
