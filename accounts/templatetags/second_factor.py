from django import template

from accounts.second_factor import factors, passkeys

register = template.Library()
register.filter("has_second_factor", factors.has_any)
register.filter("needs_second_factor", factors.is_required_of)
register.filter("can_use_passkeys", passkeys.work_for)
