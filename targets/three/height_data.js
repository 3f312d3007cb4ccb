@if as_data & has_height
@insert height
@end
